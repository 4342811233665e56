"""Items that a model version cannot pre-annotate. People can still annotate them by hand."""

import logging
from collections.abc import Iterable

from django.db.models import Exists, F, OuterRef

from annotate.corpus.models import Item
from annotate.learning.models import Failure, ModelVersion
from annotate.messages import tr
from inference.errors import Message

MAX_TRIES = 3  # one in each job, since a fault such as a full GPU may pass
GIVEN_UP = Exists(
    Failure.objects.filter(item=OuterRef("pk"), model_version__is_active=True, tries__gte=MAX_TRIES)
)
KILLED = tr("The worker died twice while the model read it. Annotate it by hand.")

logger = logging.getLogger(__name__)


def count(item: Item, version: ModelVersion, reason: Message, *, tries: int = 1) -> None:
    item.failures.update_or_create(
        model_version=version,
        defaults={"reason": reason, "tries": F("tries") + tries},
        create_defaults={"reason": reason, "tries": tries},
    )


def give_up(item: Item) -> None:
    logger.warning("Item %s killed its worker twice, and is left out", item.pk)
    count(item, item.project.model_versions.get(is_active=True), KILLED, tries=MAX_TRIES)


def of_version(version: ModelVersion) -> Iterable[tuple[str, Message]]:
    """The source of each unfinished item that still lacks its prediction, and why."""
    failed = Failure.objects.filter(model_version=version, item__final=None)
    failed = failed.exclude(item__prediction__model_version=version)
    return failed.order_by("item").values_list("item__source", "reason")
