"""Opening an item, and saving a person's work on it."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.learning.models import Prediction
from annotate.projects.kinds import Json
from annotate.projects.models import Item, Revision
from annotate.projects.selectors import locked


@dataclass(frozen=True, kw_only=True)
class Work:
    """An item as one person finds it."""

    item: Item
    prediction: Prediction | None
    labels: Json
    suggestions: Json | None
    revision: int  # 0 until they save
    submitted_revision: int | None
    imported: bool  # the labels are the imported ones, not yet the person's own
    next_item: int | None
    is_started: bool  # by anyone


def open_item(item: Item, user: User) -> Work:
    """The person's own work, else imported labels, else the prediction. Never a colleague's."""
    rules = item.project.rules
    own = item.annotations.filter(author=user).first()
    earlier = own or item.annotations.filter(author=None).first()
    prediction = (own and own.prediction) or item.prediction
    if earlier and earlier.latest:
        labels = earlier.latest.labels
    else:
        result = prediction.result if prediction else None
        labels = rules.start_from(item.content, result, split_units=item.project.split_units)
    waiting = item.project.items.filter(final=None).order_by("pk").values_list("pk", flat=True)
    return Work(
        item=item,
        prediction=prediction,
        labels=labels,
        suggestions=rules.suggest(item.content, labels),
        revision=own.latest.number if own and own.latest else 0,
        submitted_revision=own.submission.number if own and own.submission else None,
        imported=earlier is not own,
        next_item=waiting.filter(pk__gt=item.pk).first() or waiting.filter(pk__lt=item.pk).first(),
        is_started=item.annotations.exists(),
    )


@transaction.atomic
def save_revision(
    item: Item,
    author: User | None,
    *,
    base: int,
    request_id: str,
    labels: Any,
    submit: bool = False,
    prediction: int | None = None,
    edition: int | None = None,
) -> Revision:
    """Add a revision on top of number `base`. A repeated `request_id` returns the first result."""
    item = locked(item)
    if edition not in (None, item.edition):
        raise ConflictError(
            "An admin changed this article's paragraphs after you opened it.",
            "您打开之后，管理员调整了这篇文章的分段。",
        )
    labels = item.project.rules.clean(item.content, labels, complete=submit)
    seen = item.predictions.filter(pk=prediction).first() if prediction else None
    annotation, _ = item.annotations.get_or_create(author=author, defaults={"prediction": seen})
    if repeated := annotation.revisions.filter(request_id=request_id).first():
        return repeated
    if base != (annotation.latest.number if annotation.latest else 0):
        raise ConflictError(
            "This was saved from another tab or device after you opened it.",
            "您打开之后，此内容已在其他标签页或设备上保存过。",
        )
    annotation.latest = annotation.revisions.create(
        number=base + 1, labels=labels, submitted=submit, request_id=request_id
    )
    if submit:
        annotation.submission = annotation.latest
        Item.objects.filter(pk=item.pk).update(final=annotation.latest)
    annotation.save()
    return annotation.latest
