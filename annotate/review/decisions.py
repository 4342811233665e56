"""A reviewer's decisions: approving labels, and sending work back."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.lookups import LessThan

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.corpus.models import Item, ItemStatus
from annotate.corpus.selectors import locked
from annotate.messages import tr
from annotate.projects.access import role_of
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.review.basis import require_basis
from annotate.talk import threads
from annotate.work import admission, returning
from annotate.work.final_annotation import answers_to, settle
from annotate.work.models import Annotation, Revision
from annotate.work.revisions import append, clean_edit
from annotate.work.selectors import PROPOSED, proposals, returned, takes_proposals
from inference.errors import WenmaiError

DISPUTED = Q(status=ItemStatus.DISPUTED)


def require_answered(item: Item) -> None:
    if item.is_answered:
        return
    if returned().filter(item=item).exists():
        raise ConflictError(
            tr("This has been sent back. It can be reviewed once it is submitted again.")
        )
    raise ConflictError(tr("This cannot be reviewed until everyone has submitted their answer."))


def waiting(project: Project) -> tuple[QuerySet[Item], QuerySet[Item]]:
    """The disputed items, and the finished ones to which a change is proposed."""
    items = project.items.in_corpus()
    return items.filter(DISPUTED), items.filter(PROPOSED, status=ItemStatus.FINISHED)


def peek(project: Project, user: User, *, besides: int = 0) -> int | None:
    """The waiting item after `besides`. One that another reviewer has begun comes last."""
    begun = Annotation.objects.filter(item=OuterRef("pk"), is_review=True).exclude(author=user)
    disputed, proposed = waiting(project)
    in_turn = (disputed | proposed).order_by(Exists(begun), LessThan(F("pk"), besides), "pk")
    return in_turn.exclude(pk=besides).values_list("pk", flat=True).first()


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
    edition: int | None = None,
    scheme_version: int | None = None,
    seconds: int = 0,
) -> Revision:
    """Like `save_revision`. Submitting makes the labels final, and locks the annotators' work."""
    item = locked(item)
    review, is_new = item.annotations.get_or_create(author=reviewer, is_review=True)
    if repeated := review.revisions.filter(request_id=request_id).first():
        return repeated
    admission.require_current(item, edition)
    if submit:
        _require_decidable(item, reviewer, basis)
    elif is_new:
        require_answered(item)
    labels = clean_edit(item, labels, scheme_version, submit=submit)
    revision = append(
        review, labels, base=base, request_id=request_id, submit=submit, seconds=seconds
    )
    if submit:
        item.annotations.filter(is_review=True).update(recheck=None)
        proposals().filter(item=item).update(proposal=None)
        for work in returned().filter(item=item):
            returning.close(item, work)
        settle(item)
    return revision


@transaction.atomic
def send_back(
    item: Item,
    reviewer: User,
    *,
    to: list[int],
    text: str,
    basis: str | None = None,
    spots: Sequence[Json] = (),
) -> None:
    """Return these people's answers or proposals to them, with a comment.

    At each of the `spots`, or else on the whole text, it begins a thread with each of them, so
    none reads another's reply.
    """
    item = locked(item)
    _require_decidable(item, reviewer, basis)
    handed_in = {work.author_id: work for work in proposals().filter(item=item)}
    if not takes_proposals(item):
        handed_in = {work.author_id: work for work in answers_to(item)} | handed_in
    elif set(to) - set(handed_in):
        raise WenmaiError(tr("This text is protected, so only a proposal can be sent back."))
    if set(to) - set(handed_in):
        raise WenmaiError(tr("Work can be sent back only to those who submitted it."))
    for author in sorted(set(to)):
        returning.send_back(item, handed_in[author], reviewer, text)
        if role_of(handed_in[author].author or reviewer, item.project):
            for spot in spots or [{}]:
                threads.begin(item, reviewer, text=text, to=author, **spot)
    settle(item)


def _require_decidable(item: Item, reviewer: User, basis: str | None) -> None:
    if item.is_withdrawn:
        raise admission.refusal("withdrawn")
    require_answered(item)
    require_basis(item, reviewer, basis)
