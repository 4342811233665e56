"""A reviewer's decisions. One that was made on an earlier state, or `basis`, is refused."""

from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.lookups import LessThan

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.corpus.models import Item, ItemStatus
from annotate.corpus.selectors import locked
from annotate.messages import tr
from annotate.projects.models import Project
from annotate.work import admission, exposures, states
from annotate.work.final_annotation import answers_to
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
        states.approve(revision)
    return revision


@transaction.atomic
def send_back(
    item: Item, reviewer: User, *, to: list[int], text: str, basis: str | None = None
) -> None:
    """Return these people's answers or proposals to them, with a comment."""
    item = locked(item)
    _require_decidable(item, reviewer, basis)
    handed_in = {work.author_id: work for work in proposals().filter(item=item)}
    if not takes_proposals(item):
        handed_in = {work.author_id: work for work in answers_to(item)} | handed_in
    elif set(to) - set(handed_in):
        raise WenmaiError(tr("This text is protected, so only a proposal can be sent back."))
    if set(to) - set(handed_in):
        raise WenmaiError(tr("Work can be sent back only to those who submitted it."))
    states.send_back(item, [handed_in[author] for author in sorted(set(to))], reviewer, text)


def _require_decidable(item: Item, reviewer: User, basis: str | None) -> None:
    if item.is_withdrawn:
        raise admission.refusal("withdrawn")
    require_answered(item)
    require_basis(item, reviewer, basis)


def handed_in(item: Item, reviewer: User) -> list[int]:
    """The ids of the current submissions and proposals, except this reviewer's approval."""
    others = item.annotations.filter(is_withheld=False).exclude(author=reviewer, is_review=True)
    return sorted(pk for pair in others.values_list("submission", "proposal") for pk in pair if pk)


def basis_of(item: Item, reviewer: User) -> str:
    """Those revisions, and how often work has been sent back."""
    returns = item.notes.exclude(recipient=None).count()
    return ".".join(map(str, handed_in(item, reviewer))) + (f"-{returns}" if returns else "")


def require_basis(item: Item, reviewer: User, basis: str | None) -> None:
    """Refuse a stale `basis`. Without one, check what the reviewer is recorded to have seen."""
    if basis == basis_of(item, reviewer):
        return
    news = Revision.objects.filter(pk__in=handed_in(item, reviewer))
    shown = exposures.seen_by(item, reviewer).exclude(revision=None)
    if basis is None:
        news = news.exclude(annotation__author=reviewer).exclude(pk__in=shown.values("revision"))
    else:
        named = basis.partition("-")[0].split(".")
        news = news.filter(pk__in=[pk for pk in handed_in(item, reviewer) if str(pk) not in named])
    if approval := news.filter(annotation__is_review=True, is_carried=False).last():
        name = str(approval.annotation.author)
        raise ConflictError(
            tr(
                "{name} has approved this meanwhile. Reload the page to see their decision.",
                name=name,
            )
        )
    if basis is not None or (shown.exists() and news.exists()):
        raise ConflictError(
            tr(
                "An answer changed or was sent back after you opened this. Reload the page to "
                "see it."
            )
        )
