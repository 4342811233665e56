"""Stores a group of documents in one transaction, in a number of queries that does not grow."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from django.db import transaction
from django.db.models import F

from annotate.corpus.arrivals import Arrival, LabelUse
from annotate.corpus.digests import items_by_digest
from annotate.corpus.models import (
    Addition,
    Batch,
    Item,
    Omissions,
    Prediction,
    SettledBy,
    Sketch,
)
from annotate.corpus.near_duplicates import Index, Twin, names_of
from annotate.corpus.omissions import left_out_of, pieces_of
from annotate.corpus.pieces import Linker
from annotate.corpus.predictions import add_opinions, source_named
from annotate.corpus.remarks import Outcome, duplicate_of
from annotate.corpus.signals import (
    drafts_imported,
    items_added,
    labels_imported,
)
from annotate.jobs.models import Job
from annotate.messages import tr
from annotate.projects import log
from annotate.projects.corrections import masked, masks_in
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.projects.selectors import locked_project, require_unarchived
from inference.errors import Message
from inference.messages import joined

FIELDS = ("source", "stem", "title", "size", "content", "original", "metadata", "part")

NO_LABELS = tr("It holds no labels, so it went in as work to do.")
DRAFT = tr("Its labels are unfinished, so it went in as work to finish, starting from them.")
DRAFTED = tr("That has imported labels, so these unfinished ones were not added.")
LABELS_ADDED = tr("Its text was here already; its labels were added.")
NOW_PROTECTED = tr("That is now protected.")
CORRECTED = tr("That has been corrected since, so these labels do not fit it.")
LABELLED = tr("That has submitted labels, so these were not added.")
PREDICTED = tr("That has a prediction from this source. To replace it, use another name.")


class Import:
    """One run. A job that runs again finds its batch, and what it stored the first time."""

    def __init__(self, project: Project, use: LabelUse, job: Job | None) -> None:
        self.project, self.use, self._job = project, use, job
        self._batch = Batch.objects.filter(job=job).first() if job else None
        self.linker = Linker(project)

    def batch(self) -> Batch:
        """Made with the first change, so that an import that changes nothing leaves nothing."""
        if not self._batch:
            user = self._job.created_by if self._job else None
            self._batch = self.project.batches.create(job=self._job, created_by=user)
            log.record(self.project, user, "import", self._description(self._batch.pk))
        return self._batch

    def has_made(self, item: Item) -> bool:
        return self._batch is not None and item.batch_id == self._batch.pk

    def parted(self) -> set[int]:
        """The items that it has given a part."""
        if not self._batch:
            return set()
        made = self._batch.items.exclude(part="").values_list("pk", flat=True)
        return {*made, *self._batch.additions.exclude(part="").values_list("item", flat=True)}

    def _description(self, number: int) -> Message:
        if name := self.use.predictions:
            return tr(
                "Imported files, as predictions of “{name}” (import {number}).",
                name=name,
                number=number,
            )
        if self.use.gold:
            return tr("Imported files, as finished work (import {number}).", number=number)
        return tr("Imported files (import {number}).", number=number)

    @transaction.atomic
    def store(self, arrivals: Sequence[Arrival]) -> list[Outcome]:
        # Two imports of one text race here, and the second finds it stored.
        require_unarchived(locked_project(self.project))
        return _Group(self, arrivals).store()


class _Group:
    def __init__(self, run: Import, arrivals: Sequence[Arrival]) -> None:
        self.run, self.project, self.use = run, run.project, run.use
        self.kind = run.project.get_kind()
        self.arrivals = arrivals
        self.index = Index([one.hashes for one in arrivals])
        self.labels: dict[Item, Json] = {}
        self.drafts: set[Item] = set()  # those whose labels are unfinished
        self.additions: dict[Item, Addition] = {}  # to an item that another document made

    def store(self) -> list[Outcome]:
        items = self._find_items()
        self.earlier = [item.pk for item in items.values()]
        new = {one.digest: one for one in reversed(self.arrivals) if one.digest not in items}
        made = self._create([one for one in self.arrivals if new.get(one.digest) is one])
        items |= {item.digest: item for item in made}
        outcomes, twins = [], list[Twin | None]()
        for one in self.arrivals:
            item = items[one.digest]
            is_new = new.get(one.digest) is one or (one.place and item.arrival == one.place)
            outcomes.append(self._imported(one) if is_new else self._duplicate(one, item))
            twins.append(self.index.closest(one.hashes, below=item.pk) if is_new else None)
        self._store_labels()
        Addition.objects.bulk_create(self.additions.values())
        pieces = [(one.document, items[one.digest]) for one in self.arrivals]
        self.run.linker.link(pieces, is_new=self.run.has_made)
        finished = self.labels.keys() - self.drafts if self.use.gold else set()
        if to_do := [item.pk for item in made if item not in finished]:
            items_added.send(Item, project=self.project, items=Item.objects.filter(pk__in=to_do))
        names = names_of(twin.number for twin in twins if twin)
        return [
            outcome._replace(likeness=twin.message(name))
            if twin and (name := names.get(twin.number))
            else outcome
            for outcome, twin in zip(outcomes, twins, strict=True)
        ]

    def _find_items(self) -> dict[str, Item]:
        """The items that already hold these documents, locked, by digest."""
        found = items_by_digest(self.project, [one.digest for one in self.arrivals])
        # Another system's output often lacks a dateline, or the judgment around its sentences.
        alike = {
            one.digest: self.index.with_same_words(one.hashes)
            for one in self.arrivals
            if self.use.predictions and one.labels and one.digest not in found
        }
        wanted = {*found.values(), *(pk for pks in alike.values() for pk in pks)}
        locked = Item.objects.filter(pk__in=wanted).select_for_update(no_key=True).order_by("pk")
        rows = {item.pk: item for item in locked}
        for item in rows.values():
            item.project = self.project
        items = {digest: rows[pk] for digest, pk in found.items() if pk in rows}
        for one in self.arrivals:
            fitting = [
                rows[pk]
                for pk in alike.get(one.digest, ())
                if pk in rows and self._fits(one, rows[pk])
            ]
            if len(fitting) == 1 and not self.run.has_made(fitting[0]):
                items[one.digest] = fitting[0]
        return items

    def _fits(self, one: Arrival, item: Item) -> bool:
        stored = replace(one.document, content=item.content)
        return self.kind.files.outline(stored)[1] == self.kind.files.outline(one.document)[1]

    def _unmasks(self, one: Arrival, item: Item) -> bool:
        """A summary among the labels may hold a name that was masked in the item."""
        changes = item.earlier_texts.values_list("steps", flat=True)
        masks = masks_in(step for steps in changes for step in steps)
        return bool(masked(one.labels, masks) != one.labels)

    def _create(self, new: Sequence[Arrival]) -> list[Item]:
        count = self.kind.count_labels
        items = Item.objects.bulk_create(
            Item(
                project=self.project,
                batch=self.run.batch(),
                digest=one.digest,
                arrival=one.place,
                # Setting these afterwards would take as long as storing the item does.
                label_counts=count(one.labels)
                if self.use.gold and one.labels and not one.is_draft
                else {},
                **{name: getattr(one.document, name) for name in FIELDS},
            )
            for one in new
        )
        pairs = list(zip(items, new, strict=True))
        Sketch.objects.bulk_create(self.index.add(item.pk, one.hashes) for item, one in pairs)
        Omissions.objects.bulk_create(
            Omissions(item=item, pieces=pieces)
            for item, one in pairs
            if (pieces := pieces_of(one.document))
        )
        self.labels |= {item: one.labels for item, one in pairs if one.labels is not None}
        self.drafts |= {item for item, one in pairs if one.is_draft}
        return items

    def _imported(self, one: Arrival) -> Outcome:
        document = one.document
        lacks_labels = self.use.takes_labels and one.labels is None
        return Outcome(
            document.source,
            "imported",
            document.note or (NO_LABELS if lacks_labels else DRAFT if one.is_draft else None),
            warnings=document.warnings,
            left_out=left_out_of(document),
            lost_text=bool(document.left_out),
            has_unused_labels=document.labels is not None and one.labels is None,
        )

    def _duplicate(self, one: Arrival, item: Item) -> Outcome:
        source, duplicate = one.document.source, duplicate_of(item.source)
        if item.is_withdrawn:
            return Outcome(source, "duplicate", duplicate_of(item.source, is_withdrawn=True))
        notes = self._take_part(one.document.part, item)
        if one.labels is None:
            is_unused = one.document.labels is not None and not item.final_id
            note = joined(duplicate, *notes)
            return Outcome(source, "duplicate", note, has_unused_labels=is_unused)
        if one.place not in self._added_before:
            if obstacle := self._obstacle(one, item):
                notes += self._protect(item)
                return Outcome(source, "duplicate", joined(duplicate, obstacle, *notes))
            self.labels[item], addition = one.labels, self._addition(item)
            addition.has_labels, addition.arrival = True, one.place
            self.drafts = self.drafts | {item} if one.is_draft else self.drafts - {item}
            original = one.document.original
            # A corrected text may hide a name that its file still holds.
            if self.use.gold and not item.edition and original not in ("", item.original):
                if not addition.replaces_original:
                    addition.replaces_original, addition.earlier_original = True, item.original
                item.original = original
        return Outcome(source, "imported", joined(LABELS_ADDED, *notes))

    def _addition(self, item: Item) -> Addition:
        """The record from which an undo takes back what is done to the item."""
        blank = Addition(batch=self.run.batch(), item=item, has_labels=False)
        return self.additions.setdefault(item, blank)

    def _take_part(self, given: str, item: Item) -> list[Message]:
        if given in ("", kept := item.part):
            return []
        if kept:
            return [
                tr("That stays in {kept}, though this came in {given}.", kept=kept, given=given)
            ]
        item.part = self._addition(item).part = given
        return [tr("That is now in {given}.", given=given)]

    def _protect(self, item: Item) -> list[Message]:
        if not self.use.protect or item.is_protected or item.settled_by != SettledBy.IMPORT:
            return []
        item.is_protected = self._addition(item).protects = True
        return [NOW_PROTECTED]

    def _obstacle(self, one: Arrival, item: Item) -> Message | None:
        """Why the item cannot take this document's labels."""
        if item.edition and (not self._fits(one, item) or self._unmasks(one, item)):
            return CORRECTED
        if (item in self.labels and item not in self.drafts) or item.pk in self._labelled:
            return LABELLED if self.use.gold else PREDICTED
        is_drafted = one.is_draft and (item in self.drafts or item.pk in self._drafted)
        return DRAFTED if is_drafted else None

    @cached_property
    def _labelled(self) -> set[int]:
        """The items that have labels of the kind that this import brings."""
        if self.use.gold:
            items = Item.objects.filter(annotations__submitted_at__isnull=False)
            return set(items.filter(pk__in=self.earlier).values_list("pk", flat=True))
        made = Prediction.objects.filter(
            item__in=self.earlier,
            edition=F("item__edition"),
            model_version__source=self.use.predictions,
        )
        return set(made.values_list("item", flat=True))

    @cached_property
    def _drafted(self) -> set[int]:
        imported = Item.objects.filter(annotations__isnull=False, annotations__author=None)
        return set(imported.filter(pk__in=self.earlier).values_list("pk", flat=True))

    @cached_property
    def _added_before(self) -> set[str]:
        """The places of the documents whose labels an earlier run of this job added."""
        additions = Addition.objects.filter(item__in=self.earlier).exclude(arrival="")
        return set(additions.values_list("arrival", flat=True))

    def _store_labels(self) -> None:
        changed = [
            item
            for item, one in self.additions.items()
            if one.part or one.protects or one.replaces_original
        ]
        Item.objects.bulk_update(changed, ["part", "original", "is_protected"])
        if not self.labels:
            return
        whole = {item: labels for item, labels in self.labels.items() if item not in self.drafts}
        if source := self.use.predictions:
            made = add_opinions(self.project, source_named(self.project, source), whole)
            for item in made.keys() & self.additions.keys():
                self.additions[item].prediction = made[item]
        else:
            labels_imported.send(Item, project=self.project, labels=whole)
        if drafts := {item: labels for item, labels in self.labels.items() if item in self.drafts}:
            drafts_imported.send(Item, project=self.project, labels=drafts)
        if self.use.protect:
            Item.objects.filter(pk__in=[item.pk for item in whole]).update(is_protected=True)
            for item in whole.keys() & self.additions.keys():
                self.additions[item].protects |= not item.is_protected
