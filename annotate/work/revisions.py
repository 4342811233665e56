"""Saving a person's work on an item."""

from typing import Any

from django.db import transaction

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.corpus.models import Item, SettledBy
from annotate.corpus.selectors import locked
from annotate.projects.documents import Json
from annotate.work import queue
from annotate.work.final_annotation import settle
from annotate.work.models import Annotation, Assignment, Revision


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
    seconds: int = 0,
) -> Revision:
    """Add a revision on top of number `base`. A repeated `request_id` returns the first result.

    Work is taken even from one whose slot has gone to someone else. It is then an extra answer.
    """
    item = locked(item)
    if edition not in (None, item.edition):
        raise ConflictError(
            "An admin changed this article's paragraphs after you opened it.",
            "您打开之后，管理员调整了这篇文章的分段。",
        )
    labels = item.project.rules.clean(item.content, labels, complete=submit)
    annotation, is_new = item.annotations.get_or_create(author=author, is_review=False)
    if repeated := annotation.revisions.filter(request_id=request_id).first():
        return repeated
    if item.settled_by == SettledBy.REVIEW:
        raise ConflictError(
            "This has been reviewed, and can no longer be changed.", "这篇文本已审核，不能再修改。"
        )
    if prediction and not (annotation.prediction_id or item.is_blind):
        annotation.prediction = item.predictions.filter(pk=prediction).first()
    revision = append(
        annotation, labels, base=base, request_id=request_id, submit=submit, seconds=seconds
    )
    if author and submit:
        queue.set_state(item, author, Assignment.State.SUBMITTED)
        item.notes.filter(recipient=author).update(is_open=False)
    elif author:
        queue.hold(item, author)
    if submit or is_new:
        settle(item)
    return revision


def append(
    annotation: Annotation, labels: Json, *, base: int, request_id: str, submit: bool, seconds: int
) -> Revision:
    if base != (annotation.latest.number if annotation.latest else 0):
        raise ConflictError(
            "This was saved from another tab or device after you opened it.",
            "您打开之后，此内容已在其他标签页或设备上保存过。",
        )
    revision = annotation.latest = annotation.revisions.create(
        number=base + 1,
        labels=labels,
        edition=annotation.item.edition,
        submitted=submit,
        request_id=request_id,
    )
    annotation.seconds = max(annotation.seconds, seconds)
    if submit:
        annotation.submission = revision
        annotation.submitted_at = annotation.submitted_at or revision.created_at
    annotation.save()
    return revision
