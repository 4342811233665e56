"""What the layers above are told about search."""

from django.dispatch import Signal

# item, cases: each place with the label that it no longer has; in the transaction that undoes it
relabelling_undone = Signal()
