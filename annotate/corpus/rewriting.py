"""Makes the next edition of an item's text, and keeps the one before."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace

from django.db.models import prefetch_related_objects

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.corpus.digests import digest_of, items_by_digest
from annotate.corpus.editions import Edition, change_across, text_changed, text_rules
from annotate.corpus.models import (
    Item,
    ItemStatus,
    LaterDigest,
    Prediction,
    StoredScoring,
    TextVersion,
)
from annotate.corpus.pieces import all_pieces
from annotate.corpus.predictions import store_imported
from annotate.formats.names import safe_stem
from annotate.messages import tr
from annotate.projects.documents import Document, Json
from annotate.projects.models import Project
from annotate.projects.rewording import CONTEXT, check_words
from annotate.projects.text_changes import Change, masked, masks_in
from inference.errors import WenmaiError

FIELDS = ("source", "stem", "title", "size", "content", "original", "metadata")
NUMBERED = re.compile(r"(.*?)( \(\d+\))?", re.DOTALL)  # a piece's title
OPENING = 1000  # characters of a text, from which its title may have been cut


@dataclass(frozen=True)
class Rewriting:
    """A change of one item, worked out and not yet stored."""

    item: Item
    before: Item  # it stays as it is when the change is stored
    steps: list[Json]
    change: Change
    lasting: Change  # without the steps that reverse each other
    document: Document  # the item afterwards

    @property
    def changes_item(self) -> bool:
        return any(getattr(self.document, name) != getattr(self.before, name) for name in FIELDS)

    @property
    def drops_original(self) -> bool:
        return bool(self.before.original) and not self.document.original


def parts_of(item: Item, *, lock: bool = False) -> list[Item]:
    """All the pieces of its text as they are now, with what a change of them reads."""
    pieces = all_pieces(item)
    parts = list(pieces.select_for_update(no_key=True) if lock else pieces)
    if item not in parts:
        raise Item.DoesNotExist
    prefetch_related_objects(parts, "project", "final", "earlier_texts")
    return parts


def rewrite_parts(parts: Sequence[Item], item: Item, steps: list[Json]) -> Iterator[Rewriting]:
    """The steps are about `item`. Its other parts get the masks, and keep their places."""
    rules, masks = text_rules(item), masks_in(steps)
    for mask in masks:
        check_words(mask["new"])
    opening = " ".join(
        item.project.get_kind().files.wording(parts[0].to_document())[:OPENING].split()
    )
    last: Document | None = None
    moved: Json = {}  # its content afterwards
    for part in parts:
        before = part.to_document()
        is_next = last and rules.continues(last, before)
        following = rules.steps_to_follow(moved, before.content) if is_next else []
        rewriting = _rewrite(part, [*(steps if part == item else masks), *following], opening)
        last, moved = before, rewriting.change.content
        yield rewriting


def _rewrite(item: Item, steps: list[Json], opening: str) -> Rewriting:
    rules, masks = text_rules(item), masks_in(steps)
    change = rules.change(item.content, steps)
    before = item.to_document()
    named = replace(before, source=masked(before.source, masks))
    lasting = change_across(rules, [Edition(item.content, steps), Edition(change.content)])
    document = rules.rewritten(named, lasting)
    stem = masked(before.stem, masks)
    # A title that follows the content has been masked with it.
    is_own = document.title == before.title
    document = replace(
        document,
        stem=stem if stem == before.stem else safe_stem(stem),
        title=_masked_title(before.title, masks, opening) if is_own else document.title,
        metadata=masked(before.metadata, masks),
        original=_earlier_original(item, change.content, steps) or document.original,
    )
    settled = [step | done.settled for step, done in zip(steps, change.done, strict=True)]
    return Rewriting(item, copy(item), settled, change, lasting, document)


def _masked_title(title: str, masks: Sequence[Json], opening: str) -> str:
    """One that was cut from the text's opening may end in the middle of a name."""
    for mask in masks:
        found = NUMBERED.fullmatch(title)
        assert found
        (words, number), old = found.groups(""), mask["old"]
        cuts = (at for at in range(1, len(old)) if words.endswith(old[:at]))
        rest = next((old[at:] for at in cuts if words[-at - CONTEXT :] + old[at:] in opening), "")
        title, opening = masked([words + rest + number, opening], [mask])
    return title


def _earlier_original(item: Item, content: Json, steps: list[Json]) -> str:
    """A text that is as it was gets its file back, unless that may hold a name masked since."""
    for version in sorted(item.earlier_texts.all(), key=lambda one: -one.edition):
        if masks_in([*steps, *version.steps]):
            break
        if version.content == content:
            return version.original
    return ""


def require_distinct(project: Project, rewritings: Sequence[Rewriting]) -> None:
    digests = {digest_of(one.document): one for one in rewritings}
    known = items_by_digest(project, digests)
    twins = {pk: digests[key] for key, pk in known.items() if pk != digests[key].item.pk}
    for other in project.items.in_corpus().filter(pk__in=twins):
        rules = text_rules(other)
        if rules.segments(other.content) == rules.segments(twins[other.pk].document.content):
            raise ConflictError(
                tr(
                    "This would make the text a duplicate of {twin}. Withdraw one of the two "
                    "instead.",
                    twin=other.source,
                )
            )


def store(project: Project, rewritings: Sequence[Rewriting], user: User | None) -> None:
    """The items are locked. Their predictions stay, as a record, and they wait for new ones."""
    items = [one.item for one in rewritings]
    TextVersion.objects.bulk_create(
        TextVersion(
            item=one.item,
            edition=one.before.edition,
            content=one.before.content,
            original=one.before.original,
            steps=one.steps,
            replaced_by=user,
        )
        for one in rewritings
    )
    digests = {(one.item.pk, digest_of(one.document)) for one in rewritings}
    digests -= set(LaterDigest.objects.filter(item__in=items).values_list("item", "digest"))
    LaterDigest.objects.bulk_create(LaterDigest(item_id=pk, digest=key) for pk, key in digests)
    for one in rewritings:
        for name in FIELDS:
            setattr(one.item, name, getattr(one.document, name))
        one.item.edition += 1
        one.item.prediction, one.item.confidence = None, None
        if one.item.status == ItemStatus.PREDICTED:
            one.item.status = ItemStatus.NEW
    Item.objects.bulk_update(items, [*FIELDS, "edition", "prediction", "confidence", "status"])
    StoredScoring.objects.filter(prediction__item__in=items).delete()  # nobody can parse from these
    _carry_imported_predictions(project, rewritings)
    text_changed.send(Item, project=project, rewritings=rewritings)


def _carry_imported_predictions(project: Project, rewritings: Sequence[Rewriting]) -> None:
    """Where the change leaves one incomplete, the project's own model predicts the new text."""
    kind, by_prediction = project.get_kind(), {one.before.prediction_id: one for one in rewritings}
    imported = Prediction.objects.filter(pk__in=[pk for pk in by_prediction if pk])
    carried: dict[str, dict[Item, Json]] = defaultdict(dict)
    for prediction in imported.exclude(model_version__source="").select_related("model_version"):
        one = by_prediction[prediction.pk]
        start = kind.start_from(one.before.content, prediction.result_in(project))
        with suppress(WenmaiError):
            labels = kind.clean(one.item.content, one.lasting.carry(start).labels, complete=True)
            carried[prediction.model_version.source][one.item] = labels
    for source, by_item in carried.items():
        for item, prediction in store_imported(project, source, by_item).items():
            item.prediction = prediction
