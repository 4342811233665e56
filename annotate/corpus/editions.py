"""An item's earlier texts, and how labels of one of them come over to today's."""

from collections.abc import Iterator, Sequence

from django.dispatch import Signal

from annotate.corpus.models import Item, Prediction
from annotate.projects.documents import Json
from annotate.projects.text_changes import Carried, TextRules, masked, masks_in
from inference.errors import WenmaiError

text_changed = Signal()  # item, before: the item as it was; in the transaction that holds its lock


def text_rules(item: Item) -> TextRules:
    if rules := item.project.rules.text:
        return rules
    raise WenmaiError("This kind of text cannot be corrected.", "这类文本不支持修改。")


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


def carry(item: Item, labels: Json, edition: int) -> Carried:
    """Labels of an edition, for today's text."""
    if edition == item.edition:
        return Carried(labels)
    content, rules = content_at(item, edition), text_rules(item)
    since = item.earlier_texts.filter(edition__gte=edition, edition__lt=item.edition)
    changes = list(since.order_by("edition").values_list("steps", flat=True))
    if len(changes) != item.edition - edition:
        raise _not_kept(edition)
    steps = [step for change in changes for step in change]
    if rules.segments(content) == rules.segments(item.content):
        steps = list(lasting_masks(content, steps))
    return rules.change(content, steps).carry(labels)


def lasting_masks(content: Json, steps: Sequence[Json]) -> Iterator[Json]:
    """Of steps that led back to this text, those that were not undone: masks of other words.

    Those words may be in a summary, and must not come back with it.
    """
    return (mask for mask in masks_in(steps) if masked(content, [mask]) == content)


def predicted_labels(item: Item, prediction: Prediction) -> Json:
    """What a prediction of any edition gives a person to begin with, for today's text."""
    start = item.project.rules.start_from(content_at(item, prediction.edition), prediction.result)
    return carry(item, start, prediction.edition).labels


def _not_kept(edition: int) -> WenmaiError:
    return WenmaiError(
        f"Edition {edition} of this text is not kept, so work on it cannot be carried over.",
        f"没有保存这篇文本的第 {edition} 版，无法转入基于该版的标注。",
    )
