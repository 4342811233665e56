"""The gold items that a person can still practise on, or be checked by."""

from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from annotate.accounts.models import User
from annotate.corpus.models import Item, ItemStatus, Prediction
from annotate.projects.access import ANNOTATOR, role_of
from annotate.projects.models import Project
from annotate.work.comments import open_flags
from annotate.work.exposures import TELLING, Shown
from annotate.work.models import Annotation, Assignment, Exposure
from annotate.work.tutor.models import Attempt, Save

Slot = Assignment.State

RESERVED = 20  # for each annotator


def gold(project: Project) -> QuerySet[Item]:
    """Protected and finished. A text of one paragraph has no tree to get wrong."""
    items = project.items.in_corpus().filter(is_protected=True, final__isnull=False)
    return items.exclude(label_counts={})


def current_predictions() -> QuerySet[Prediction]:
    return Prediction.objects.filter(model_version__is_active=True, edition=F("item__edition"))


def unseen(project: Project, user: User) -> QuerySet[Item]:
    """In a shuffled order, which is the same for everyone."""
    of_item = {"item": OuterRef("pk")}
    known = (
        Attempt.objects.filter(user=user, **of_item),
        Annotation.objects.filter(author=user, **of_item),
        Exposure.objects.filter(user=user, shown__in=TELLING, **of_item),
    )
    return gold(project).filter(*(~Exists(rows) for rows in known)).order_by("digest")


def upcoming(project: Project, user: User, count: int) -> list[int]:
    """The next to hand them. A flag holds an item back, as it does in the queue."""
    items = unseen(project, user).exclude(pk__in=open_flags().values("item"))
    return list(items.values_list("pk", flat=True)[:count])


def _valid_attempts(user: User) -> QuerySet[Attempt]:
    """Those on finished items. One ends if they come to know its labels before it is scored."""
    of_item = {"item": OuterRef("item")}
    shown = Exposure.objects.filter(user=user, shown__in=(Shown.IMPORTED, Shown.ANSWERS), **of_item)
    is_fair = ~Exists(shown) & ~Exists(Annotation.objects.filter(author=user, **of_item))
    attempts = Attempt.objects.filter(user=user, item__final__isnull=False)
    return attempts.filter(Q(score__isnull=False) | is_fair)


def attempt_at(item: Item, user: User) -> Attempt | None:
    """An unfinished item needs real work, and is no exercise."""
    return _valid_attempts(user).filter(item=item).first() if item.final_id else None


def attempts_of(project: Project, user: User) -> QuerySet[Attempt]:
    """Those on items that still are gold."""
    return _valid_attempts(user).filter(project=project, item__is_withdrawn=False).order_by("pk")


def unfinished(project: Project, user: User) -> QuerySet[Attempt]:
    """Those that they have not submitted, less what a flag holds back."""
    unscored = attempts_of(project, user).filter(score=None)
    return unscored.exclude(item__in=open_flags().values("item"))


def reserved(project: Project, user: User) -> list[int]:
    """The items whose labels no search may show them.

    They are those that the person is working on. For an annotator they are also those that they
    have skipped and, if the lead uses the tutor, the next ones.
    """
    begun = attempts_of(project, user).filter(Q(score=None) | Q(is_check=True))
    if role_of(user, project) != ANNOTATOR:
        return list(begun.filter(is_skipped=False).values_list("item", flat=True))
    found = list(begun.values_list("item", flat=True))
    if project.pass_percent or project.check_percent:
        found += unseen(project, user).values_list("pk", flat=True)[:RESERVED]
    return found


def shown_status(*, is_saved: bool, is_submitted: bool) -> ItemStatus:
    """Of a gold item to someone who has an attempt at it: as if theirs were the only work on it."""
    if is_submitted:
        return ItemStatus.FINISHED
    return ItemStatus.STARTED if is_saved else ItemStatus.PREDICTED


class HiddenCheck(NamedTuple):
    """What a person's list would say of the item if it were real work."""

    status: ItemStatus
    slot: Assignment.State
    model_version: int | None


def hidden_checks(project: Project, user: User | None) -> dict[int, HiddenCheck]:
    """By item."""
    if not (user and project.check_percent):
        return {}
    checks = attempts_of(project, user).filter(is_check=True)
    rows = checks.annotate(is_saved=Exists(Save.objects.filter(attempt=OuterRef("pk"))))
    assigned = Assignment.objects.filter(user=user, item__project=project, state=Slot.ASSIGNED)
    found, held = {}, Slot.ASSIGNED if assigned.exists() else Slot.LEASED
    for item, is_saved, is_skipped, score, version in rows.values_list(
        "item", "is_saved", "is_skipped", "score", "prediction__model_version__number"
    ):
        status = shown_status(is_saved=is_saved, is_submitted=score is not None)
        slot = Slot.SUBMITTED if score is not None else Slot.SKIPPED if is_skipped else held
        found[item] = HiddenCheck(status, slot, version)
    return found
