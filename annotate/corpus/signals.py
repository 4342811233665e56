"""What the layers above are told about the corpus."""

from django.dispatch import Signal

# These three are sent in the transaction that stores the items.
items_added = Signal()  # project, items: a queryset
labels_imported = Signal()  # project, labels: clean ones, by item
drafts_imported = Signal()  # project, labels likewise, which are unfinished

corpus_changed = Signal()  # project; there may be texts that have no prediction
