"""What the layers above are told about the corpus."""

from django.dispatch import Signal

# These four are sent in the transaction that stores the items.
items_added = Signal()  # project, items: a queryset
labels_imported = Signal()  # project, labels: clean ones, by item
drafts_imported = Signal()  # project, labels likewise, which are unfinished
predictions_imported = Signal()  # project, labels likewise, source; it sets each item's prediction

corpus_changed = Signal()  # project; there may be texts that have no prediction
