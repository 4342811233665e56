"""What the layers above are told about people's work."""

from django.dispatch import Signal

item_opened = Signal()  # item
exercises_chosen = Signal()  # project, items: ids of gold items, which need a prediction
item_settled = Signal()  # item, answers; in the transaction that holds the item's lock
