"""Makes the next edition of an item's text, and keeps the one before."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from typing import Any

from django.db.models import F, prefetch_related_objects

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.corpus.digests import digest_of, items_by_digest
from annotate.corpus.editions import (
    TEXT_FIELDS,
    Edition,
    NewEdition,
    change_across,
    text_changed,
    text_rules,
)
from annotate.corpus.models import (
    Item,
    ItemStatus,
    LaterDigest,
    Prediction,
    StoredScoring,
    TextVersion,
)
from annotate.corpus.pieces import all_pieces
from annotate.corpus.predictions import add_opinions
from annotate.formats.names import safe_stem
from annotate.messages import tr
from annotate.projects.corrections import masked, masks_in
from annotate.projects.documents import Document, Json
from annotate.projects.edits import CONTEXT, check_words
from annotate.projects.models import Project
from inference.errors import WenmaiError

NUMBERED = re.compile(r"(.*?)( \(\d+\))?", re.DOTALL)  # a piece's title
OPENING = 1000  # characters of a text, from which its title may have been cut


def pieces_of(item: Item, *, lock: bool = False) -> list[Item]:
    """All the pieces of its text as they are now, with what a change of them reads."""
    rows = all_pieces(item)
    pieces = list(rows.select_for_update(no_key=True) if lock else rows)
    if item not in pieces:
        raise Item.DoesNotExist
    prefetch_related_objects(pieces, "project", "final", "earlier_texts")
    return pieces


def new_editions(pieces: Sequence[Item], item: Item, steps: list[Json]) -> Iterator[NewEdition]:
    """The steps are about `item`. The other pieces get its masks, and their new offsets."""
    rules, masks = text_rules(item), masks_in(steps)
    for mask in masks:
        check_words(mask["new"])
    wording = item.project.get_kind().files.wording(pieces[0].to_document())
    opening = " ".join(wording[:OPENING].split())
    last: Document | None = None
    moved: Json = {}  # its content afterwards
    for piece in pieces:
        before = piece.to_document()
        is_next = last and rules.continues(last, before)
        following = rules.steps_to_follow(moved, before.content) if is_next else []
        edition = _new_edition(piece, [*(steps if piece == item else masks), *following], opening)
        last, moved = before, edition.change.content
        yield edition


def _new_edition(item: Item, steps: list[Json], opening: str) -> NewEdition:
    rules, masks = text_rules(item), masks_in(steps)
    change = rules.change(item.content, steps)
    before = item.to_document()
    named = replace(before, source=masked(before.source, masks))
    net_change = change_across(rules, [Edition(item.content, steps), Edition(change.content)])
    document = rules.rewritten(named, net_change)
    stem = masked(before.stem, masks)
    # A title that is derived from the content has been masked with it.
    keeps_title = document.title == before.title
    document = replace(
        document,
        stem=stem if stem == before.stem else safe_stem(stem),
        title=_masked_title(before.title, masks, opening) if keeps_title else document.title,
        metadata=masked(before.metadata, masks),
        original=_earlier_original(item, change.content, steps) or document.original,
    )
    settled = [step | done.settled for step, done in zip(steps, change.done, strict=True)]
    return NewEdition(item, copy(item), settled, change, net_change, document)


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


def require_distinct(project: Project, editions: Sequence[NewEdition]) -> None:
    digests = {digest_of(one.document): one for one in editions}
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


def store(project: Project, editions: Sequence[NewEdition], user: User | None) -> None:
    """The items are locked. Their old predictions are kept, and they wait for new ones."""
    items = [one.item for one in editions]
    TextVersion.objects.bulk_create(
        TextVersion(
            item=one.item,
            edition=one.before.edition,
            content=one.before.content,
            original=one.before.original,
            steps=one.steps,
            replaced_by=user,
        )
        for one in editions
    )
    digests = {(one.item.pk, digest_of(one.document)) for one in editions}
    digests -= set(LaterDigest.objects.filter(item__in=items).values_list("item", "digest"))
    LaterDigest.objects.bulk_create(LaterDigest(item_id=pk, digest=key) for pk, key in digests)
    for one in editions:
        for name in TEXT_FIELDS:
            setattr(one.item, name, getattr(one.document, name))
        one.item.edition += 1
        one.item.prediction, one.item.confidence = None, None
        if one.item.status == ItemStatus.PREDICTED:
            one.item.status = ItemStatus.NEW
    Item.objects.bulk_update(items, [*TEXT_FIELDS, "edition", "prediction", "confidence", "status"])
    StoredScoring.objects.filter(prediction__item__in=items).delete()  # nobody can parse from these
    _carry_opinions(project, editions)
    text_changed.send(Item, project=project, editions=editions)


def _carry_opinions(project: Project, editions: Sequence[NewEdition]) -> None:
    kind, by_item = project.get_kind(), {one.item.pk: one for one in editions}
    latest = Prediction.objects.filter(item__in=by_item, edition=F("item__edition") - 1)
    carried: dict[Any, dict[Item, Json]] = defaultdict(dict)
    for opinion in latest.exclude(model_version__source="").select_related("model_version"):
        one = by_item[opinion.item_id]
        start = kind.start_from(one.before.content, opinion.result_in(project))
        with suppress(WenmaiError):
            labels = kind.clean(
                one.item.content, one.net_change.carry(start).labels, complete=False
            )
            carried[opinion.model_version][one.item] = labels
    for source, opinions in carried.items():
        add_opinions(project, source, opinions)
    drafted = Item.objects.filter(pk__in=by_item if carried else ())
    for now in drafted.only("prediction", "confidence", "status"):
        item = by_item[now.pk].item  # the caller may yet save it
        item.prediction_id, item.confidence, item.status = (
            now.prediction_id,
            now.confidence,
            now.status,
        )
