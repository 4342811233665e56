"""What the editor shows an annotator or a reviewer of an item."""

from dataclasses import dataclass, field
from typing import NamedTuple

from django.db import transaction

from annotate.accounts.models import User
from annotate.corpus.editions import carry
from annotate.corpus.models import Item, Prediction, SettledBy
from annotate.corpus.selectors import locked
from annotate.projects.access import ADMIN, REVIEWER, has_role
from annotate.projects.documents import Json
from annotate.work import earlier, exposures, queue, review
from annotate.work.admission import Lock, lock_of
from annotate.work.comments import notes_for
from annotate.work.final_annotation import answers_to
from annotate.work.models import Annotation, Note, Revision
from annotate.work.review import basis_of, handed_in
from annotate.work.selectors import (
    active_seconds,
    outdated_approvals,
    proposals,
    takes_proposals,
    to_take_over,
)
from annotate.work.signals import item_opened
from annotate.work.states import State, state_of


@dataclass(frozen=True, kw_only=True)
class Answer:
    """One side of a review."""

    author: User | None  # None for the final labels, against which proposals are made
    labels: Json
    is_proposal: bool = False
    is_independent: bool = False


class Submitted(NamedTuple):
    number: int
    labels: Json


@dataclass(frozen=True, kw_only=True)
class Work:
    item: Item
    status: str
    labels: Json
    revision: int  # the number of the person's latest, or 0
    seconds: int
    submitted: Submitted | None  # what they last handed in, unless they are to redo it
    notes: list[Note]
    next_item: int | None
    can_review: bool
    can_edit_content: bool = False
    prediction: Prediction | None = None
    is_blind: bool = False
    is_protected: bool = False
    imported: bool = False  # the labels are those imported as finished, and still count
    lock: Lock | None = None
    recheck: Json | None = None
    answers: list[Answer] = field(default_factory=list)
    basis: str | None = None
    is_practice: bool = False

    @property
    def suggestions(self) -> Json | None:
        return self.item.project.get_kind().suggest(self.item.content, self.labels)

    @property
    def has_model(self) -> bool:
        return self.item.project.model_versions.filter(is_active=True).exists()


def labels_now(item: Item, revision: Revision) -> Json:
    """A proposal may be about an earlier edition of the text."""
    return carry(item, revision.labels_in(item.project), revision.edition).labels


def open_item(item: Item, user: User, *, peek: bool = False) -> Work:
    """All that it shows is recorded first. Unless it is a `peek`, it holds a slot for them."""
    item_opened.send(Item, item=item)
    project = item.project
    work = item.annotations.filter(author=user, is_review=False).first()
    lock = lock_of(item, user, has_begun=work is not None)
    if not (lock or peek or takes_proposals(item)):
        queue.browse(item, user)
        lock = lock_of(item, user, has_begun=work is not None)  # another may have been quicker
    inherited = None if lock or takes_proposals(item) else to_take_over(item, user)
    # Seeing an item's labels would rule it out as practice.
    start = None if lock == "unqualified" else _start(item, work, inherited, lock)
    is_blind = exposures.is_blind_for(item, user)
    prediction = None if is_blind else _prediction(item, work)
    notes = list(notes_for(item, user, inherited).select_related("author", "recipient"))

    exposures.record_prediction(item, user, prediction)
    exposures.record_notes(item, user, notes)
    if start and inherited and start.annotation_id == inherited.pk:
        exposures.record(item, user, exposures.Shown.COMMENT, revision=start)
    elif start:
        exposures.record_labels(item, user, start)

    result = prediction.result_in(project) if prediction else None
    is_theirs = work and start and start.annotation_id == work.pk
    return Work(
        item=item,
        status=item.status,
        revision=work.latest.number if work and work.latest else 0,
        seconds=active_seconds(work),
        is_protected=takes_proposals(item),
        labels=start.labels_in(project)
        if start
        else project.get_kind().start_from(item.content, result),
        submitted=_handed_in(item, work) if work and (is_theirs or lock == "reviewed") else None,
        notes=earlier.as_read_by(item, user, notes),
        next_item=queue.peek(project, user, besides=item.pk),
        can_review=item.is_answered and has_role(user, project, REVIEWER),
        can_edit_content=has_role(user, project, ADMIN) and not item.annotations.exists(),
        prediction=prediction,
        is_blind=is_blind,
        imported=start is not None and start == item.final and start.annotation.author_id is None,
        lock=lock,
        recheck=start.annotation.recheck if start else None,
    )


def _start(
    item: Item, work: Annotation | None, inherited: Annotation | None, lock: Lock | None
) -> Revision | None:
    """The first of: approved or protected labels, their work, work to redo, imported labels."""
    latest = work.latest if work else None
    if lock and item.settled_by == SettledBy.REVIEW:
        return item.final
    if item.final and item.is_protected:
        return latest if latest and latest.pk > item.final.pk else item.final
    if latest:
        return latest
    if inherited:
        return inherited.submission or inherited.latest
    imported = item.annotations.filter(author=None).first()
    return imported.latest if imported else None


def _prediction(item: Item, work: Annotation | None) -> Prediction | None:
    begun_with = work.prediction if work else None
    return begun_with if begun_with and begun_with.edition == item.edition else item.prediction


def _handed_in(item: Item, work: Annotation) -> Submitted | None:
    if state_of(work) in (State.SENT_BACK, State.REOPENED, State.OUTDATED):
        return None
    # A proposal that agrees with the protected labels is only in `latest`.
    last = (
        work.latest if work.latest and work.latest.is_proposal else work.proposal or work.submission
    )
    return Submitted(last.number, labels_now(item, last)) if last else None


@transaction.atomic
def open_review(item: Item, user: User) -> Work:
    """Every answer. The labels are the reviewer's own draft, else the final or the first answer."""
    item = locked(item)  # or the basis could name an answer that is not among those shown
    review.require_answered(item)
    work = item.annotations.filter(author=user, is_review=True).first()
    outdated = None if item.final else outdated_approvals(item).order_by("latest").last()
    answers, standing = _sides(item), handed_in(item, user)
    start = item.final or (outdated.latest if outdated else answers_to(item)[0].submission)
    # A draft made before the latest submission would hide what that submission changed.
    assert start
    if work and work.latest and work.latest.pk > max([*standing, start.pk]):
        start = work.latest
    notes = list(item.notes.select_related("author", "recipient").order_by("pk"))

    shown = Revision.objects.filter(pk__in=[*standing, start.pk]).select_related("annotation")
    for revision in shown.defer("labels"):
        exposures.record_labels(item, user, revision)
    exposures.record_prediction(item, user, item.prediction)
    exposures.record_notes(item, user, notes)

    is_approved = work and work.submission_id == item.final_id and not _proposed(item)
    return Work(
        item=item,
        status=item.status,
        revision=work.latest.number if work and work.latest else 0,
        seconds=active_seconds(work),
        is_protected=takes_proposals(item),
        labels=start.labels_in(item.project),
        submitted=_handed_in(item, work) if work and is_approved else None,
        notes=earlier.as_read_by(item, user, notes),
        next_item=review.peek(item.project, user, besides=item.pk),
        can_review=True,
        prediction=item.prediction,
        lock="archived" if item.project.is_archived else "withdrawn" if item.is_withdrawn else None,
        recheck=outdated.recheck if outdated else None,
        answers=answers,
        basis=basis_of(item, user),
    )


def _sides(item: Item) -> list[Answer]:
    """Proposals are compared with the final labels, and not with the answers behind those."""
    proposed = _proposed(item)
    if proposed and item.final:
        return [Answer(author=None, labels=item.final.labels_in(item.project)), *proposed]
    answers = [
        Answer(
            author=one.author,
            labels=one.submission.labels_in(item.project),
            is_independent=one.is_independent,
        )
        for one in answers_to(item)
        if one.submission
    ]
    return answers + proposed


def _proposed(item: Item) -> list[Answer]:
    found = proposals().filter(item=item).select_related("author", "proposal").order_by("proposal")
    return [
        Answer(author=one.author, labels=labels_now(item, one.proposal), is_proposal=True)
        for one in found
        if one.proposal
    ]
