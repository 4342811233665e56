"""Which items go to several people, and which are annotated without the prediction."""

from typing import Any

from django.db.models import Case, Exists, F, OuterRef, QuerySet, Value, When
from django.db.models.lookups import LessThan
from django.dispatch import receiver

from annotate.corpus.models import Item, ItemStatus
from annotate.corpus.selectors import CHUNK
from annotate.corpus.signals import items_added
from annotate.projects.models import Project
from annotate.projects.signals import settings_changed
from annotate.work.models import Assignment

# Steps of the golden ratio and of √2 around a circle. Unlike dice, they give any run of items
# nearly the exact shares, and the two choices are independent of each other.
CIRCLE, DOUBLE_STEP, BLIND_STEP = 65536, 40503, 27145
SHARES = ("double_percent", "overlap", "blind_percent")


@receiver(items_added)
def apply_shares(project: Project, items: QuerySet[Item], **_: Any) -> None:
    """Apply the project's shares to those of the items that nobody has taken or saved yet."""
    project.refresh_from_db(fields=SHARES)  # an import takes a while

    def falls_in(percent: int, step: int) -> LessThan:
        return LessThan(F("pk") * step % CIRCLE * 100, Value(percent * CIRCLE))

    had = Exists(Assignment.objects.filter(item=OuterRef("pk"), is_browsing=False))
    is_double = falls_in(project.double_percent, DOUBLE_STEP)
    items.filter(~had, status__in=(ItemStatus.NEW, ItemStatus.PREDICTED)).update(
        slots=Case(
            When(is_dealt_by_hand=True, then=F("slots")),
            When(is_double, then=project.overlap),
            default=1,
            output_field=Item._meta.get_field("slots"),
        ),
        is_blind=falls_in(project.blind_percent, BLIND_STEP),
    )


@receiver(settings_changed)
def apply_new_shares(project: Project, changed: set[str], **_: Any) -> None:
    """In short transactions, so that people's saves get in between."""
    if not changed.intersection(SHARES):
        return
    pks = list(project.items.order_by("pk").values_list("pk", flat=True))
    for at in range(0, len(pks), CHUNK):
        apply_shares(project, Item.objects.filter(pk__in=pks[at : at + CHUNK]))
