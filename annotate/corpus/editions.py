"""An item's earlier texts, and how labels of one of them come over to today's."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.dispatch import Signal

from annotate.corpus.models import Item, Prediction
from annotate.messages import tr
from annotate.projects.corrections import Carried, Change, TextRules, masks_in
from annotate.projects.documents import Document, Json
from inference.errors import WenmaiError

TEXT_FIELDS = ("source", "stem", "title", "size", "content", "original", "metadata")

text_changed = Signal()  # project, editions: stored `NewEdition`s, whose items are locked


@dataclass(frozen=True)
class NewEdition:
    """An item's text after a correction."""

    item: Item
    before: Item  # a copy, which storing the edition leaves as it is
    steps: list[Json]
    change: Change
    net_change: Change  # without the steps that reverse each other
    document: Document  # the item afterwards

    @property
    def changes_item(self) -> bool:
        new, old = self.document, self.before
        return any(getattr(new, name) != getattr(old, name) for name in TEXT_FIELDS)

    @property
    def drops_original(self) -> bool:
        return bool(self.before.original) and not self.document.original


def text_rules(item: Item) -> TextRules:
    if rules := item.project.get_kind().text:
        return rules
    raise WenmaiError(tr("This kind of text cannot be corrected."))


def content_at(item: Item, edition: int) -> Json:
    """The text that a revision or a prediction of this edition is about."""
    if edition == item.edition:
        content: Json | None = item.content
    else:
        content = (
            item.earlier_texts.filter(edition=edition).values_list("content", flat=True).first()
        )
    if content is None:
        raise _not_kept(edition)
    return content


class Edition(NamedTuple):
    content: Json
    steps: Sequence[Json] = ()  # that made the next edition of it


def editions_since(item: Item, edition: int) -> list[Edition]:
    """From that one to today's."""
    versions = sorted(item.earlier_texts.all(), key=lambda one: one.edition)  # perhaps prefetched
    earlier = [Edition(v.content, v.steps) for v in versions if edition <= v.edition < item.edition]
    if len(earlier) != item.edition - edition:
        raise _not_kept(edition)
    return [*earlier, Edition(item.content)]


def change_across(rules: TextRules, editions: Sequence[Edition]) -> Change:
    """What brings labels from the first of these to the last.

    Changes that were later reversed are passed over, so they take nothing from the labels.
    """
    steps = [step for edition in editions for step in edition.steps]
    made = [one for edition in editions for one in rules.change(*edition).done]
    contents = [editions[0].content, *(one.content for one in made)]
    segments = [tuple(rules.segments(content)) for content in contents]
    last_with = {same: at for at, same in enumerate(segments)}
    done, at = [], 0
    while at < len(steps):
        reached = max(last_with[segments[at]], at + 1)
        if reached == at + 1:
            done.append(made[at])
        else:
            # A masked name that only a summary held must not come back with that summary.
            masks = masks_in(steps[at:reached])
            lasting = [m for m in masks if not any(m["old"] in text for text in segments[at])]
            done += rules.change(contents[at], lasting).done
        at = reached
    return Change(editions[-1].content, done)


def carry(item: Item, labels: Json, edition: int) -> Carried:
    """Labels of an edition, for today's text."""
    if edition == item.edition:
        return Carried(labels)
    return change_across(text_rules(item), editions_since(item, edition)).carry(labels)


def predicted_labels(item: Item, prediction: Prediction) -> Json:
    """What a prediction of any edition gives a person to begin with, for today's text."""
    result = prediction.result_in(item.project)
    start = item.project.get_kind().start_from(content_at(item, prediction.edition), result)
    return carry(item, start, prediction.edition).labels


def _not_kept(edition: int) -> WenmaiError:
    return WenmaiError(
        tr(
            "Edition {edition} of this text is not kept, so work on it cannot be carried over.",
            edition=edition,
        )
    )
