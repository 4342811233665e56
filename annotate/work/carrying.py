"""Carries everyone's work on an item over to a new edition of its text.

Labels are always carried from the revision that a person made, never from a carried one. So a
change that is later reversed leaves them as they were, and finished if they were finished.
"""

import uuid
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from django.db.models import QuerySet

from annotate.corpus.editions import Edition, change_across, editions_since, text_rules
from annotate.corpus.models import Item
from annotate.corpus.rewriting import Rewriting
from annotate.projects.access import role_of
from annotate.projects.documents import Json
from annotate.projects.text_changes import Carried, Change, run_together
from annotate.work import queue
from annotate.work.final_annotation import settle
from annotate.work.models import Annotation, Assignment, Revision
from inference.errors import Message

State = Assignment.State

CORRECTED = Message(en="The text was corrected.", zh="文本已修改。")
CARRIED = Message(
    en="The labels were carried over: please check them there.",
    zh="标注已随之转入，请检查相应位置。",
)


class Moved(NamedTuple):
    source: Revision
    carried: Carried


@dataclass(frozen=True)
class Carriage:
    """What a change does to one annotation."""

    annotation: Annotation
    latest: Moved
    submission: Moved | None  # also one that an earlier change sent back
    is_overruled: bool  # a later approval stands in its place, so nobody need look at it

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
    def changes_labels(self) -> bool:
        stored = (
            (self.annotation.latest, self.latest),
            (self.annotation.submission, self.submission),
        )
        return any(old and new and old.labels != new.carried.labels for old, new in stored)


def plan_carriages(rewriting: Rewriting) -> list[Carriage]:
    item, content = rewriting.item, rewriting.change.content
    rules = item.project.rules

    @cache
    def change_since(edition: int) -> Change:
        *earlier, _ = editions_since(item, edition)
        editions = [*earlier, Edition(item.content, rewriting.steps), Edition(content)]
        return change_across(text_rules(item), editions)

    def move(source: Revision) -> Moved:
        carried = change_since(source.edition).carry(source.labels)
        labels = rules.clean(content, carried.labels, complete=False)
        return Moved(source, carried._replace(labels=labels))

    annotations = item.annotations.exclude(latest=None).order_by("pk")
    moved = [
        (annotation, *_move_both(annotation, move))
        for annotation in annotations.select_related("author", "latest", "submission")
    ]
    approvals = {done.source.pk: one for one, _, done in moved if done and one.is_review}
    ruling = approvals[max(approvals)] if approvals else None
    return [Carriage(one, *both, is_overruled=ruling not in (None, one)) for one, *both in moved]


def _move_both(
    annotation: Annotation, move: Callable[[Revision], Moved]
) -> tuple[Moved, Moved | None]:
    own: QuerySet[Revision] = annotation.revisions.filter(is_carried=False)
    is_submitted = annotation.submission or (annotation.recheck or {}).get("was_submitted")
    submission = move(own.filter(submitted=True).latest("number")) if is_submitted else None
    return move(own.latest("number")), submission


def carry_over(item: Item, carriages: Sequence[Carriage]) -> None:
    """The item is locked, and has its new edition."""
    for one in carriages:
        _hand_over(item, one)
    # In their first order, since the order of revisions says whose approval is the last.
    revisions = [revision for one in carriages for revision in _revisions(one)]
    for annotation, moved, submitted in sorted(revisions, key=lambda new: new[1].source.pk):
        assert annotation.latest
        annotation.latest = annotation.revisions.create(
            number=annotation.latest.number + 1,
            labels=moved.carried.labels,
            edition=item.edition,
            submitted=submitted,
            is_carried=True,
            request_id=str(uuid.uuid4()),
        )
        if submitted:
            annotation.submission = annotation.latest
    for one in carriages:
        if one.needs_look:
            one.annotation.submission = None
        one.annotation.save()
    if carriages:
        settle(item)


def _hand_over(item: Item, one: Carriage) -> None:
    """Leave the note, and give an answer that needs a look back to its author."""
    annotation, author = one.annotation, one.annotation.author
    annotation.recheck = _recheck(one, item.edition)
    if not author or annotation.is_review:
        return
    if one.goes_back:
        annotation.is_returned = True
        is_member = role_of(author, item.project) is not None
        queue.set_state(item, author, State.ASSIGNED if is_member else State.SKIPPED)
    elif one.comes_back:
        annotation.is_returned = item.notes.filter(recipient=author, is_open=True).exists()
        queue.set_state(item, author, State.ASSIGNED if annotation.is_returned else State.SUBMITTED)


def _revisions(one: Carriage) -> Iterator[tuple[Annotation, Moved, bool]]:
    """Those to add, each with whether it is a submission."""
    standing = None if one.needs_look else one.submission
    if standing:
        yield one.annotation, standing, True
    if not standing or standing.source != one.latest.source:
        yield one.annotation, one.latest, False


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
    return dict(run_together([CORRECTED, *reasons, CARRIED]))
