"""Carries everyone's work on an item over to a new edition of its text.

Labels are always carried from the revision that a person made, never from a carried one. So a
change that is later reversed leaves them as they were, and finished if they were finished.
"""

import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from annotate.corpus.editions import Edition, change_across, editions_since, text_rules
from annotate.corpus.models import Item
from annotate.corpus.rewriting import Rewriting
from annotate.messages import tr
from annotate.projects.access import role_of
from annotate.projects.documents import Json
from annotate.projects.text_changes import Carried, Change
from annotate.work import queue
from annotate.work.final_annotation import settle
from annotate.work.models import Annotation, Assignment, Revision
from inference.errors import Message
from inference.messages import joined

State = Assignment.State

CORRECTED = tr("The text was corrected.")
CARRIED = tr("The labels were carried over: please check them there.")


class Moved(NamedTuple):
    source: Revision
    carried: Carried


@dataclass(frozen=True)
class Carriage:
    """What a change does to one annotation."""

    annotation: Annotation
    latest: Moved
    submission: Moved | None  # also one that an earlier change sent back
    proposal: Moved | None  # it stays one, since a reviewer looks at it in any case
    is_overruled: bool = False  # an approval stands in its place, so nobody need look at it

    @property
    def needs_look(self) -> bool:
        """Whether a submission is none afterwards."""
        return bool(self.submission and self.submission.carried.touched) and not self.is_overruled

    @property
    def goes_back(self) -> bool:
        return self.needs_look and self.annotation.submission is not None

    @property
    def comes_back(self) -> bool:
        """It is finished again, since what sent it back has been reversed."""
        return bool(self.submission) and not (self.needs_look or self.annotation.submission)

    @property
    def standing(self) -> Moved | None:
        return None if self.needs_look else self.submission

    @property
    def changes_labels(self) -> bool:
        old = self.annotation.latest, self.annotation.submission, self.annotation.proposal
        pairs = zip(old, (self.latest, self.submission, self.proposal), strict=True)
        project = self.annotation.item.project
        return any(
            was and now and was.labels_in(project) != now.carried.labels for was, now in pairs
        )


def plan_carriages(rewriting: Rewriting) -> list[Carriage]:
    item, content = rewriting.item, rewriting.change.content
    rules = item.project.rules

    @cache
    def change_since(edition: int) -> Change:
        *earlier, _ = editions_since(item, edition)
        editions = [*earlier, Edition(item.content, rewriting.steps), Edition(content)]
        return change_across(text_rules(item), editions)

    def move(source: Revision) -> Moved:
        carried = change_since(source.edition).carry(source.labels_in(item.project))
        labels = rules.clean(content, carried.labels, complete=False)
        return Moved(source, carried._replace(labels=labels))

    annotations = item.annotations.exclude(latest=None).order_by("pk")
    rows = annotations.select_related("author", "latest", "submission", "proposal")
    return _under_ruling([_carriage(annotation, move) for annotation in rows])


def _carriage(annotation: Annotation, move: Callable[[Revision], Moved]) -> Carriage:
    own = annotation.revisions.filter(is_carried=False).order_by("-number")
    is_submitted = annotation.submission or (annotation.recheck or {}).get("was_submitted")
    return Carriage(
        annotation,
        latest=move(own[0]),
        submission=move(own.filter(submitted=True)[0]) if is_submitted else None,
        proposal=move(own.filter(is_proposal=True)[0]) if annotation.proposal else None,
    )


def _under_ruling(carriages: list[Carriage]) -> list[Carriage]:
    """The last approval overrules the answers. Earlier ones end, or they would succeed it."""
    approvals = {
        one.submission.source.pk: one
        for one in carriages
        if one.submission and one.annotation.is_review
    }
    if not approvals:
        return carriages
    ruling = approvals[max(approvals)]

    def under(one: Carriage) -> Carriage:
        if one.annotation.is_review:
            return one if one is ruling else replace(one, submission=None)
        return replace(one, is_overruled=not ruling.annotation.is_withheld)

    return list(map(under, carriages))


def carry_over(item: Item, carriages: Sequence[Carriage]) -> None:
    """The item is locked, and has its new edition."""
    due = {}
    for one in carriages:
        _hand_over(item, one)
        one.annotation.submission = None
        for moved in filter(None, (one.standing, one.proposal, one.latest)):
            due[moved.source.pk] = one, moved
    # In their first order, which says whose approval is the last and whose draft is newer.
    for _, (one, moved) in sorted(due.items()):
        _append(item, one, moved)
    for one in carriages:
        one.annotation.save()
    if carriages:
        settle(item)


def _append(item: Item, one: Carriage, moved: Moved) -> None:
    annotation = one.annotation
    assert annotation.latest
    annotation.latest = annotation.revisions.create(
        number=annotation.latest.number + 1,
        labels=moved.carried.labels,
        edition=item.edition,
        scheme_version=item.project.scheme_version,
        submitted=moved == one.standing,
        is_proposal=moved.source.is_proposal,
        is_carried=True,
        request_id=str(uuid.uuid4()),
    )
    if moved == one.standing:
        annotation.submission = annotation.latest
    if moved == one.proposal:
        annotation.proposal = annotation.latest


def _hand_over(item: Item, one: Carriage) -> None:
    """Leave the note, and give an answer that needs a look back to its author."""
    annotation, author = one.annotation, one.annotation.author
    annotation.recheck = _recheck(one, item.edition)
    if not author or annotation.is_review:
        return
    if item.notes.filter(recipient=author, is_open=True).exists():
        return  # a reviewer has sent it back, and that stands either way
    if one.goes_back:
        annotation.is_returned = True
        is_member = role_of(author, item.project) is not None
        queue.set_state(item, author, State.ASSIGNED if is_member else State.SKIPPED)
    elif one.comes_back:
        annotation.is_returned = False
        queue.set_state(item, author, State.SUBMITTED)


def _recheck(one: Carriage, edition: int) -> Json | None:
    """The note that the editor shows with the labels, until they are submitted."""
    if one.needs_look:
        assert one.submission
        return _note(one.submission.carried.reasons) | {"edition": edition, "was_submitted": True}
    if one.is_overruled or one.annotation.is_review or one.comes_back:
        return None
    if one.latest.carried.touched:
        return _note(one.latest.carried.reasons) | {"edition": edition}
    earlier: Json | None = one.annotation.recheck
    is_reversed = earlier and one.latest.source.edition < earlier["edition"]
    return None if is_reversed else earlier


def _note(reasons: Sequence[Message]) -> Json:
    return dict(joined(CORRECTED, *reasons, CARRIED))
