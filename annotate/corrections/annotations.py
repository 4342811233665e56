"""Carries everyone's work on an item over to a new edition of its text.

Labels are always carried from the revision that a person made, never from a carried one. So a
change that is later reversed leaves them as they were, and finished if they were finished.
"""

import uuid
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

from django.db.models import OuterRef, Subquery

from annotate.accounts.models import User
from annotate.corpus.editions import Edition, NewEdition, change_across, editions_since, text_rules
from annotate.corpus.models import Item, ItemStatus
from annotate.messages import tr
from annotate.projects.corrections import Carried, Change
from annotate.projects.documents import Json
from annotate.work import states
from annotate.work.final_annotation import settle
from annotate.work.models import Annotation, Revision
from inference.errors import Message
from inference.messages import joined

CORRECTED = tr("The text was corrected.")
CARRIED = tr("The labels were carried over: please check them there.")
IN_HISTORY = tr("History still has your labels as they were.")


class CarriedRevision(NamedTuple):
    source: Revision
    carried: Carried
    losses: Sequence[Message]  # of words since then, with their labels


@dataclass(frozen=True)
class Effect:
    """What a change does to one annotation."""

    annotation: Annotation
    latest: CarriedRevision
    submission: CarriedRevision | None  # also one that an earlier change outdated
    proposal: CarriedRevision | None  # it stays one, since a reviewer checks it in any case
    is_overruled: bool = False  # by an approval, so nobody needs to check it
    loses_labels: bool = False  # to someone else's change, of which its author is told

    @property
    def is_outdated(self) -> bool:
        """Whether the change touches its submission, which then no longer counts."""
        return bool(self.submission and self.submission.carried.touched) and not self.is_overruled

    @property
    def goes_back(self) -> bool:
        return self.is_outdated and self.annotation.submission is not None

    @property
    def is_restored(self) -> bool:
        """It counts again, since the change that outdated it has been reversed."""
        return bool(self.submission) and not (self.is_outdated or self.annotation.submission)

    @property
    def standing(self) -> CarriedRevision | None:
        return None if self.is_outdated else self.submission

    @property
    def is_steady(self) -> bool:
        """Its state stays as it is."""
        is_same = bool(self.standing) == bool(self.annotation.submission)
        return is_same and not (self.is_outdated or self.annotation.recheck)

    @property
    def changes_labels(self) -> bool:
        old = self.annotation.latest, self.annotation.submission, self.annotation.proposal
        pairs = zip(old, (self.latest, self.submission, self.proposal), strict=True)
        project = self.annotation.item.project
        return any(
            was and now and was.labels_in(project) != now.carried.labels for was, now in pairs
        )


# Of each annotation, the last revisions that a person saved, submitted and proposed.
Work = Mapping[Annotation, Sequence[Revision | None]]


def plan_effects(editions: Sequence[NewEdition], user: User | None) -> list[list[Effect]]:
    """For each of them. `user` makes the change."""
    work = _work_on([one.item for one in editions if one.steps])
    return [_plan(one, work[one.item], user) for one in editions]


def _work_on(items: Sequence[Item]) -> Mapping[Item, Work]:
    saved = Revision.objects.filter(annotation=OuterRef("pk"), is_carried=False).order_by("-number")
    sorts: dict[str, Json] = {
        "made": {},
        "handed_in": {"submitted": True},
        "proposed": {"is_proposal": True},
    }
    annotations = list(
        Annotation.objects.filter(item__in=items)
        .exclude(latest=None)
        .annotate(
            **{name: Subquery(saved.filter(**sorts[name]).values("pk")[:1]) for name in sorts}
        )
        .select_related("author", "latest", "submission", "proposal")
        .order_by("pk")
    )
    sources = Revision.objects.in_bulk({vars(a)[name] for a in annotations for name in sorts})
    by_id, work = {item.pk: item for item in items}, defaultdict[Item, Any](dict)
    for annotation in annotations:
        item = annotation.item = by_id[annotation.item_id]
        work[item][annotation] = [sources.get(vars(annotation)[name]) for name in sorts]
    return work


def _plan(new: NewEdition, work: Work, user: User | None) -> list[Effect]:
    item, content = new.item, new.change.content
    kind = item.project.get_kind()

    @cache
    def change_since(edition: int) -> Change:
        if edition == item.edition:
            return new.net_change
        *earlier, _ = editions_since(item, edition)
        editions = [*earlier, Edition(item.content, new.steps), Edition(content)]
        return change_across(text_rules(item), editions)

    @cache
    def move(source: Revision | None) -> CarriedRevision:
        assert source
        change = change_since(source.edition)
        carried = change.carry(source.labels_in(item.project))
        labels = kind.clean(content, carried.labels, complete=False)
        return CarriedRevision(source, carried._replace(labels=labels), change.losses)

    def effect(annotation: Annotation) -> Effect:
        made, handed_in, proposed = work[annotation]
        is_submitted = annotation.submission or states.is_outdated(annotation)
        is_anothers = annotation.author not in (None, user) and not annotation.is_review
        return Effect(
            annotation,
            latest=move(made),
            submission=move(handed_in) if is_submitted else None,
            proposal=move(proposed) if annotation.proposal else None,
            loses_labels=is_anothers and bool(new.net_change.losses and move(made).losses),
        )

    return _with_last_approval(list(map(effect, work)))


def _with_last_approval(effects: list[Effect]) -> list[Effect]:
    """The last approval overrules the answers. Earlier ones end, or they would count instead."""
    approvals = {
        one.submission.source.pk: one
        for one in effects
        if one.submission and one.annotation.is_review
    }
    if not approvals:
        return effects
    last = approvals[max(approvals)]

    def under(one: Effect) -> Effect:
        if one.annotation.is_review:
            return one if one is last else replace(one, submission=None)
        return replace(one, is_overruled=not last.annotation.is_withheld)

    return list(map(under, effects))


def carry_over(pieces: Sequence[tuple[NewEdition, Sequence[Effect]]]) -> None:
    """The items are locked, and have their new editions."""
    revisions, steady, unsettled = [], {}, []
    for new, effects in pieces:
        item = new.item
        if not _keeps_status(new, effects):
            unsettled.append(item)
        elif item.final_id:
            by_submission = {one.annotation.submission_id: one.annotation for one in effects}
            steady[item] = by_submission[item.final_id]
        revisions += _revise(item, effects)
    Revision.objects.bulk_create(revisions)
    Annotation.objects.bulk_update(
        [one.annotation for _, effects in pieces for one in effects],
        states.CARRIED_FIELDS,
    )
    for item, annotation in steady.items():
        item.final = annotation.submission
    Item.objects.bulk_update(steady, ["final"])
    for item in unsettled:
        settle(item)


def _keeps_status(new: NewEdition, effects: Sequence[Effect]) -> bool:
    """Whether settling the item again would decide the same, as for most pieces under a mask."""
    only_moves = all(step["action"] in ("mask", "pseudonymise", "shift") for step in new.steps)
    is_open = new.item.status == ItemStatus.DISPUTED
    return not effects or (only_moves and not is_open and all(c.is_steady for c in effects))


def _revise(item: Item, effects: Sequence[Effect]) -> list[Revision]:
    """The new revisions, which the annotations name already. Neither is saved yet."""
    made: dict[int, Revision] = {}  # by source
    for one in effects:
        work = one.annotation
        carried = {c.source.pk: c for c in (one.standing, one.proposal, one.latest) if c}
        for pk in sorted(carried):
            work.latest = made[pk] = _next_revision(item, one, carried[pk])
        submission, proposal = (c and made[c.source.pk] for c in (one.standing, one.proposal))
        states.carry_over(work, submission, proposal, _recheck(one, item.edition))
    # In their sources' order, since ids say whose approval is the last and whose draft is newer.
    return [made[pk] for pk in sorted(made)]


def _next_revision(item: Item, one: Effect, moved: CarriedRevision) -> Revision:
    assert one.annotation.latest
    return Revision(
        annotation=one.annotation,
        number=one.annotation.latest.number + 1,
        labels=moved.carried.labels,
        edition=item.edition,
        scheme_version=item.project.scheme_version,
        submitted=moved == one.standing,
        is_proposal=moved.source.is_proposal,
        is_carried=True,
        request_id=str(uuid.uuid4()),
    )


def _recheck(one: Effect, edition: int) -> Json | None:
    """The note that the editor shows with the labels, until they are submitted."""
    earlier: Json = one.annotation.recheck or {}
    losses = one.latest.losses if one.loses_labels or earlier.get("has_losses") else ()
    facts = {"edition": edition} | ({"has_losses": True} if losses else {})
    if one.is_outdated:
        assert one.submission
        return _note(one.submission.carried.reasons, losses) | facts | {"was_submitted": True}
    is_decided = one.is_overruled or one.annotation.is_review or one.is_restored
    reasons = () if is_decided else one.latest.carried.reasons
    if reasons or losses:
        return _note(reasons, losses) | facts
    is_reversed = earlier and one.latest.source.edition < earlier["edition"]
    return None if is_decided or is_reversed else one.annotation.recheck


def _note(reasons: Sequence[Message], losses: Sequence[Message]) -> Json:
    lost = [loss for loss in losses[:1] if loss not in reasons]
    ends = [end for end, is_due in ((CARRIED, reasons), (IN_HISTORY, losses)) if is_due]
    return dict(joined(CORRECTED, *reasons, *lost, *ends))
