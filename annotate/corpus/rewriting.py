"""Makes the next edition of an item's text, and keeps the one before."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.corpus.digests import digest_of, items_by_digest
from annotate.corpus.editions import Edition, change_across, text_changed, text_rules
from annotate.corpus.models import Item, ItemStatus, StoredScoring
from annotate.formats.names import safe_stem
from annotate.messages import tr
from annotate.projects.documents import Document, Json
from annotate.projects.rewording import check_words
from annotate.projects.text_changes import Change, masked, masks_in

FIELDS = ("source", "stem", "title", "size", "content", "original", "metadata")


@dataclass(frozen=True)
class Rewriting:
    """A change of one item, worked out and not yet stored."""

    item: Item
    steps: list[Json]
    change: Change
    document: Document  # the item afterwards

    @property
    def changes_item(self) -> bool:
        return any(getattr(self.document, name) != getattr(self.item, name) for name in FIELDS)

    @property
    def drops_original(self) -> bool:
        return bool(self.item.original) and not self.document.original


def parts_of(item: Item) -> list[Item]:
    """All the items that one long text was imported as, in order. Mostly that is this one."""
    rules = text_rules(item)
    imported_with = item.project.items.filter(batch=item.batch_id).order_by("pk")
    parts = [item]
    while (before := imported_with.filter(pk__lt=parts[0].pk).last()) and rules.continues(
        before.to_document(), parts[0].to_document()
    ):
        parts.insert(0, before)
    while (after := imported_with.filter(pk__gt=parts[-1].pk).first()) and rules.continues(
        parts[-1].to_document(), after.to_document()
    ):
        parts.append(after)
    return parts


def rewrite_parts(parts: Sequence[Item], item: Item, steps: list[Json]) -> Iterator[Rewriting]:
    """The steps are about `item`. Its other parts get the masks, and keep their places."""
    rules, masks = text_rules(item), masks_in(steps)
    for mask in masks:
        check_words(mask["new"])
    before: Json | None = None
    for part in parts:
        following = rules.steps_to_follow(before, part.content) if before else []
        rewriting = _rewrite(part, [*(steps if part == item else masks), *following])
        before = rewriting.change.content
        yield rewriting


def _rewrite(item: Item, steps: list[Json]) -> Rewriting:
    rules, masks = text_rules(item), masks_in(steps)
    change = rules.change(item.content, steps)
    before = item.to_document()
    named = replace(before, source=masked(before.source, masks))
    lasting = change_across(rules, [Edition(item.content, steps), Edition(change.content)])
    document = rules.rewritten(named, lasting)
    stem = masked(before.stem, masks)
    document = replace(
        document,
        stem=stem if stem == before.stem else safe_stem(stem),
        # A title that follows the content has been masked with it.
        title=masked(before.title, masks) if document.title == before.title else document.title,
        metadata=masked(before.metadata, masks),
        original=_earlier_original(item, change.content, steps) or document.original,
    )
    settled = [step | done.settled for step, done in zip(steps, change.done, strict=True)]
    return Rewriting(item, settled, change, document)


def _earlier_original(item: Item, content: Json, steps: list[Json]) -> str:
    """A text that is as it was gets its file back, unless that may hold a name masked since."""
    for version in item.earlier_texts.order_by("-edition"):
        if masks_in([*steps, *version.steps]):
            break
        if version.content == content:
            return version.original
    return ""


def require_distinct(rewriting: Rewriting) -> None:
    item = rewriting.item
    rules, known = text_rules(item), items_by_digest(item.project, [digest_of(rewriting.document)])
    other = (
        Item.objects.filter(pk__in=known.values(), is_withdrawn=False).exclude(pk=item.pk).first()
    )
    if other and rules.segments(other.content) == rules.segments(rewriting.document.content):
        twin = other.source
        raise ConflictError(
            tr(
                "This would make the text a duplicate of {twin}. Withdraw one of the two instead.",
                twin=twin,
            )
        )


def store(rewriting: Rewriting, user: User | None) -> None:
    """The item is locked. Its predictions stay, as a record, and it waits for a new one."""
    item, before = rewriting.item, copy(rewriting.item)
    item.earlier_texts.create(
        edition=item.edition,
        content=item.content,
        original=item.original,
        steps=rewriting.steps,
        replaced_by=user,
    )
    for name in FIELDS:
        setattr(item, name, getattr(rewriting.document, name))
    item.later_digests.get_or_create(digest=digest_of(rewriting.document))
    item.edition += 1
    item.prediction, item.confidence = None, None
    if item.status == ItemStatus.PREDICTED:
        item.status = ItemStatus.NEW
    item.save()
    StoredScoring.objects.filter(prediction__item=item).delete()  # nobody can parse from these now
    text_changed.send(Item, item=item, before=before)
