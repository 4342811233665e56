"""Relabels chosen cases of finished work at once. Each item gets a reviewer's approved revision.

A relabelling is one transaction, and so is undoing it: one that is cut off has changed nothing.
"""

import uuid
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db import transaction

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.corpus.anchors import case_rules
from annotate.corpus.models import Item
from annotate.corpus.selectors import locked
from annotate.messages import tr
from annotate.projects import log
from annotate.projects.cases import Case, Place
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.search.models import Sweep, SweptItem
from annotate.search.signals import relabelling_undone
from annotate.work import states, stepwise
from annotate.work.models import Revision
from annotate.work.revisions import RELABELLING, append
from annotate.work.selectors import proposals, returned
from inference.errors import Message, WenmaiError
from inference.schemes import Label

MAX_CASES = 500
CHANGED = tr("Its final labels have changed since, so it was left as it is.")
WAITING = tr("A proposal or returned work waits on it, so it was left as it is.")


@dataclass
class Outcome:
    sweep: int | None = None
    changed: int = 0  # cases
    left: list[tuple[Item, Message]] = field(default_factory=list)


@transaction.atomic
def relabel(
    project: Project,
    user: User,
    chosen: Iterable[tuple[int, Place, int]],
    *,
    label: str,
    keep_nuclearity: bool = False,
) -> Outcome:
    """`chosen` are cases of final revisions, by their place and `unit`.

    A new relation brings its usual nuclearity.
    """
    wanted, outcome = project.get_kind().scheme.label(label), Outcome()
    places: dict[int, set[tuple[Place, int]]] = defaultdict(set)
    for revision, place, unit in chosen:
        places[revision].add((place, unit))
    revisions = Revision.objects.filter(pk__in=places, annotation__item__project=project)
    stepwise.lock(list(revisions.values_list("annotation__item", flat=True)))
    if revisions.count() < len(places):
        raise ConflictError(tr("Some of these are no longer in the project. Search again."))
    sweep = Sweep(project=project, author=user, label=label)
    for before in revisions.select_related("annotation__item").order_by("pk"):
        try:
            with transaction.atomic():
                item = _lock_unchanged(before)
                labels, count = _relabelled(item, places[before.pk], wanted, keep_nuclearity)
                if count:
                    after = _review(item, user, labels, approves=True)
                    _record(sweep).items.create(before=before, after=after, cases=count)
            outcome.changed += count
        except WenmaiError as error:
            outcome.left.append((before.annotation.item, error.message))
    outcome.sweep = sweep.pk
    return outcome


@transaction.atomic
def undo(sweep: Sweep, user: User) -> Outcome:
    """An item that had no approval before goes back to its annotators' final labels."""
    outcome = Outcome(sweep.pk)
    stepwise.lock(list(sweep.items.values_list("after__annotation__item", flat=True)))
    rows = sweep.items.filter(is_undone=False).select_related(
        "before__annotation", "after__annotation__item"
    )
    for one in rows.order_by("pk"):
        try:
            outcome.changed += _take_back(one, user)
        except WenmaiError as error:
            outcome.left.append((one.after.annotation.item, error.message))
    if count := outcome.changed:
        done = tr(
            "Undid a relabelling as “{label}”. Cases: {count}.", label=sweep.label, count=count
        )
        log.record(sweep.project, user, "relabel", done)
    return outcome


@transaction.atomic
def _take_back(one: SweptItem, user: User) -> int:
    item = locked(one.after.annotation.item)
    if not SweptItem.objects.filter(pk=one.pk, is_undone=False).update(is_undone=True):
        return 0  # a second click
    labels = one.before.labels_in(item.project)
    # Undoing a later relabelling leaves a new revision with this one's labels.
    is_as_left = item.final and item.final_labels == one.after.labels_in(item.project)
    if not (item.final and is_as_left and item.edition == one.before.edition):
        raise ConflictError(CHANGED)
    _lock_unchanged(item.final)
    rules = case_rules(item.project)
    given, back = (
        {(case.place, case.unit, case.label) for case in rules.find_all(item.content, version)}
        for version in (item.final.labels_in(item.project), labels)
    )
    if not (was_approved := one.before.annotation.is_review):
        states.revoke_approvals(item)
    _review(item, user, labels, approves=was_approved)
    relabelling_undone.send(Item, item=item, cases=given - back)
    return one.cases


def _lock_unchanged(final: Revision) -> Item:
    item = locked(final.annotation.item)
    if item.final_id != final.pk or item.is_withdrawn:
        raise ConflictError(CHANGED)
    if (proposals() | returned()).filter(item=item).exists():
        raise ConflictError(WAITING)
    return item


def _relabelled(
    item: Item, places: set[tuple[Place, int]], label: Label, keep_nuclearity: bool
) -> tuple[Json, int]:
    rules, labels = case_rules(item.project), item.final_labels or {}

    def nuclearity(case: Case) -> int:
        stays = (keep_nuclearity or case.label == label.name) and case.nuclearity in label.centers
        return case.nuclearity if stays else label.center or 0

    # A head that has no event type yet stands in for its case of that layer.
    layer = rules.scheme.layer_of(label.name) or "labels"
    found = {
        (case.place, case.unit): case
        for case in rules.find_all(item.content, labels)
        if case.layer == layer or (case.layer, layer) == ("labels", "events")
    }
    if not places <= found.keys():
        no_case = tr("These labels have no node or head there.")
        raise WenmaiError(tr("Only an argument has a role.") if layer == "roles" else no_case)
    cases = [case for key, case in found.items() if key in places]
    changed = [
        case._replace(label=label.name, layer=layer, nuclearity=nuclearity(case))
        for case in cases
        if case.label != label.name
    ]
    labels = rules.relabel(labels, changed)
    return item.project.get_kind().clean(item.content, labels, complete=True), len(changed)


def _review(item: Item, user: User, labels: Json, *, approves: bool) -> Revision:
    review, _ = item.annotations.get_or_create(author=user, is_review=True)
    base = review.latest.number if review.latest else 0
    request_id = f"{RELABELLING}{uuid.uuid4()}"
    revision = append(review, labels, base=base, request_id=request_id, submit=approves)
    if approves:
        states.approve(revision)
    return revision


def _record(sweep: Sweep) -> Sweep:
    """Store and log it at its first change, so that an empty relabelling leaves no row."""
    if not sweep.pk:
        sweep.save()
        done = tr("Relabelled chosen cases as “{label}”.", label=sweep.label)
        log.record(sweep.project, sweep.author, "relabel", done)
    return sweep
