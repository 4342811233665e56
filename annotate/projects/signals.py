"""What the layers above are told about projects."""

from django.dispatch import Signal

project_created = Signal()  # project, has_starter; in the transaction that makes it
settings_changed = Signal()  # project, changed: the names of the settings
member_removed = Signal()  # member; in the transaction that removes them
