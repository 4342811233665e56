"""Saving a person's work on an item."""

from typing import Any

from django.db import transaction

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.corpus.models import Item
from annotate.corpus.selectors import locked
from annotate.messages import tr
from annotate.projects.documents import Json
from annotate.work import admission, exposures, queue, states
from annotate.work.final_annotation import settle
from annotate.work.models import Annotation, Revision
from annotate.work.selectors import active_seconds, takes_proposals
from annotate.work.visibility import may_see_prediction

STALE = tr("This was saved from another tab or device after you opened it.")
RELABELLING = "relabelling-"  # begins the `request_id` of a revision that a relabelling made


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
    scheme_version: int | None = None,
    seconds: int = 0,
) -> Revision:
    """Add a revision on top of number `base`. A repeated `request_id` returns the first result.

    A draft is kept even where a submission would be refused, except after an approval.
    """
    item = locked(item)
    work, is_new = item.annotations.get_or_create(author=author, is_review=False)
    if repeated := work.revisions.filter(request_id=request_id).first():
        return repeated
    admission.require_current(item, edition)
    if not author:
        if scheme_version is not None:
            labels = item.project.relabel(labels, scheme_version)
        labels = item.project.get_kind().clean(item.content, labels, complete=submit)
        revision = append(work, labels, base=base, request_id=request_id, submit=submit)
        if submit:
            states.submit(revision)
        else:
            settle(item)
        return revision
    lock = admission.lock_of(item, author, has_begun=True)
    if lock and (submit or lock in ("reviewed", "unqualified")):
        raise admission.refusal(lock)
    labels = clean_edit(item, labels, scheme_version, submit=submit)
    is_proposal = takes_proposals(item)
    _note_what_was_seen(work, author, labels, prediction, submit=submit and not is_proposal)
    revision = append(
        work,
        labels,
        base=base,
        request_id=request_id,
        submit=submit and not is_proposal,
        propose=submit and is_proposal,
        seconds=seconds,
    )
    if submit and is_proposal:
        states.propose(revision)
    elif submit:
        states.submit(revision)
        queue.make_way(Item.objects.filter(pk=item.pk))
    else:
        if not (lock or is_proposal):
            queue.hold(item, author)
        if is_new:
            settle(item)
    return revision


def clean_edit(item: Item, labels: Any, scheme_version: int | None, *, submit: bool) -> Json:
    """A person's labels as they are stored, under today's scheme."""
    if scheme_version is not None:
        labels = item.project.relabel(labels, scheme_version)
    kind = item.project.get_kind()
    cleaned = kind.clean(item.content, labels, complete=submit)
    stored = Revision.objects.filter(annotation__item=item).values_list("labels", flat=True)
    kind.check_edit(item.content, cleaned, () if submit else stored)
    return cleaned


def _note_what_was_seen(
    work: Annotation, author: User, labels: Json, named: int | None, *, submit: bool
) -> None:
    """What they see after submitting counts only once they submit something else."""
    item = work.item
    earlier = work.submission and work.submission.labels_in(item.project)
    if earlier and (not submit or item.project.get_kind().agree(earlier, labels)):
        return
    if submit:
        work.is_independent = exposures.is_independent(item, author)
    if work.prediction_id:
        return
    seen = exposures.predictions_seen(item, author)
    # A prediction counts as seen if the request names it, or if it is on record as shown.
    if named and named not in seen and may_see_prediction(item, author, named):
        seen.append(named)
    work.prediction_id = named if named in seen else next(iter(seen), None)


def append(
    annotation: Annotation,
    labels: Json,
    *,
    base: int,
    request_id: str,
    submit: bool,
    propose: bool = False,
    seconds: int = 0,
) -> Revision:
    """Store the revision. To make it count, pass it to a move of `states`."""
    if base != (annotation.latest.number if annotation.latest else 0):
        raise ConflictError(STALE)
    revision = annotation.latest = annotation.revisions.create(
        number=base + 1,
        labels=labels,
        edition=annotation.item.edition,
        scheme_version=annotation.item.project.scheme_version,
        submitted=submit,
        is_proposal=propose,
        seconds=max(0, seconds - active_seconds(annotation)) if seconds else 0,
        request_id=request_id,
    )
    if annotation.is_review or not takes_proposals(annotation.item):
        annotation.seconds += revision.seconds  # a proposal's time is no part of an answer's
    annotation.save()
    return revision
