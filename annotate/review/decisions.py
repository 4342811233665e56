"""A reviewer's decisions: approving labels, and sending work back."""

from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef
from django.db.models.lookups import LessThan

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.corpus.models import Item, ItemStatus
from annotate.corpus.selectors import locked
from annotate.projects.access import role_of
from annotate.projects.models import Project
from annotate.work import queue
from annotate.work.final_annotation import answers_to, settle
from annotate.work.models import Annotation, Assignment, Revision
from annotate.work.revisions import append
from inference.errors import WenmaiError


def require_answered(item: Item) -> None:
    if not item.is_answered:
        raise ConflictError(
            "This cannot be reviewed until everyone has submitted their answer.",
            "所有人提交之后，才能审核这篇文本。",
        )


def peek(project: Project, user: User, *, besides: int = 0) -> int | None:
    """The disputed item after `besides`. One that another reviewer has begun comes last."""
    begun = Annotation.objects.filter(item=OuterRef("pk"), is_review=True).exclude(author=user)
    disputed = project.items.in_corpus().filter(status=ItemStatus.DISPUTED).exclude(pk=besides)
    in_turn = disputed.order_by(Exists(begun), LessThan(F("pk"), besides), "pk")
    return in_turn.values_list("pk", flat=True).first()


def submissions(item: Item, reviewer: User) -> list[int]:
    """The revisions that a reviewer decides on: all submissions but their own approval."""
    submitted = item.annotations.exclude(submission=None).exclude(author=reviewer, is_review=True)
    return sorted(submitted.values_list("submission", flat=True))


def basis_of(item: Item, reviewer: User) -> str:
    return ".".join(map(str, submissions(item, reviewer)))


@transaction.atomic
def save_review(
    item: Item,
    reviewer: User,
    *,
    base: int,
    request_id: str,
    labels: Any,
    basis: str,
    submit: bool = False,
    seconds: int = 0,
) -> Revision:
    """Like `save_revision`. Submitting makes the labels final, and locks the annotators' work."""
    item = locked(item)
    labels = item.project.rules.clean(item.content, labels, complete=submit)
    review, is_new = item.annotations.get_or_create(author=reviewer, is_review=True)
    if repeated := review.revisions.filter(request_id=request_id).first():
        return repeated
    # Not a conflict, which would have the browser offer to send the same approval again.
    if submit and basis != basis_of(item, reviewer):
        raise WenmaiError(
            "An answer or a review changed after you opened this. Reload the page to see it.",
            "您打开之后，有人修改了答案或审核结果。请刷新页面查看。",
        )
    if submit or is_new:
        require_answered(item)
    revision = append(
        review, labels, base=base, request_id=request_id, submit=submit, seconds=seconds
    )
    if submit:
        settle(item)
    return revision


@transaction.atomic
def send_back(item: Item, reviewer: User, *, to: list[int], text: str) -> None:
    """Withdraw these people's answers and any approval. The item is theirs again."""
    item = locked(item)
    require_answered(item)
    returned = [answer for answer in answers_to(item) if answer.author_id in to]
    if len(returned) != len(set(to)):
        raise WenmaiError(
            "Work can be sent back only to those who submitted it.", "只能退回给已提交答案的人。"
        )
    item.annotations.filter(is_review=True).update(submission=None)
    item.annotations.filter(is_review=False, author__in=to).update(submission=None)
    for author in filter(None, (answer.author for answer in returned)):
        item.notes.create(author=reviewer, recipient=author, text=text)
        is_member = role_of(author, item.project) is not None
        state = Assignment.State.ASSIGNED if is_member else Assignment.State.SKIPPED
        queue.set_state(item, author, state)
    settle(item)
