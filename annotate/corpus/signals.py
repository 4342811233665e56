"""What the layers above are told about the corpus."""

from django.dispatch import Signal

# These two are sent in the transaction that stores the items.
items_added = Signal()  # project, items: a queryset
labels_imported = Signal()  # item, labels

corpus_changed = Signal()  # project; there may be texts that have no prediction
