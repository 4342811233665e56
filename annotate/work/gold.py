"""Labels that were imported as finished work."""

from typing import Any

from django.dispatch import receiver

from annotate.corpus.models import Item
from annotate.corpus.signals import labels_imported
from annotate.projects.documents import Json
from annotate.work.revisions import save_revision


@receiver(labels_imported)
def store_gold(item: Item, labels: Json, **_: Any) -> None:
    save_revision(item, None, base=0, request_id="import", labels=labels, submit=True)
