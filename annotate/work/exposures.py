"""The record of what each person was shown. Blindness and independence follow from it."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, QuerySet

from annotate.accounts.models import User
from annotate.corpus.models import Item, Prediction
from annotate.corpus.selectors import CHUNK
from annotate.work.models import Exposure, Note, Revision

Shown = Exposure.Shown

# Each tells a person something of what another made of the item.
TELLING = (Shown.IMPORTED, Shown.ANSWERS, Shown.COMMENT, Shown.DISPUTE)


def seen_by(item: Item, user: User) -> QuerySet[Exposure]:
    return Exposure.objects.filter(item=item, user=user)


def record(
    item: Item,
    user: User,
    shown: Exposure.Shown,
    *,
    prediction: Prediction | None = None,
    revision: Revision | None = None,
) -> None:
    """The first showing is kept. Two tabs at once may both record it, which does no harm."""
    what = {"shown": shown, "prediction": prediction, "revision": revision}
    if not seen_by(item, user).filter(**what).exists():
        Exposure.objects.create(item=item, user=user, **what)


def record_prediction(item: Item, user: User, prediction: Prediction | None) -> None:
    record(item, user, Shown.PREDICTION if prediction else Shown.TEXT, prediction=prediction)


def record_labels(item: Item, user: User, revision: Revision) -> None:
    author = revision.annotation.author_id
    if author != user.pk:
        record(item, user, Shown.ANSWERS if author else Shown.IMPORTED, revision=revision)


def record_revisions(user: User, revisions: Iterable[int]) -> None:
    """As `record_labels`, for many at once."""
    ids = sorted(set(revisions))
    for at in range(0, len(ids), CHUNK):
        known = Exposure.objects.filter(user=user, revision=OuterRef("pk"))
        new = Revision.objects.filter(~Exists(known), pk__in=ids[at : at + CHUNK])
        rows = new.values_list("pk", "annotation__item", "annotation__author")
        Exposure.objects.bulk_create(
            Exposure(
                item_id=item,
                user=user,
                shown=Shown.ANSWERS if author else Shown.IMPORTED,
                revision_id=pk,
            )
            for pk, item, author in list(rows)
            if author != user.pk
        )


def record_notes(item: Item, user: User, notes: Iterable[Note]) -> None:
    if any(note.author_id != user.pk for note in notes):
        record(item, user, Shown.COMMENT)


def is_independent(item: Item, user: User) -> bool:
    """Whether all that they know of the item's labels is their own or a model's."""
    return not seen_by(item, user).filter(shown__in=TELLING).exists()


def predictions_seen(item: Item, user: User) -> list[int]:
    """The latest first."""
    seen = seen_by(item, user).exclude(prediction=None).order_by("-pk")
    return list(seen.values_list("prediction", flat=True))


def is_blind_for(item: Item, user: User) -> bool:
    """It is not blind for someone who was shown a prediction before it was made blind."""
    return item.is_blind and not predictions_seen(item, user)
