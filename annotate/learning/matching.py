"""Pairs another system's answers with the right ones, by their text."""

from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import Generic, NamedTuple

from annotate.learning.evaluation import Table
from annotate.learning.training import Example
from annotate.messages import tr
from annotate.projects.documents import Json
from inference.errors import WenmaiError

Named = Iterable[tuple[str, Example]]  # each with a name that a person can find it by


class Matches(NamedTuple, Generic[Example]):
    pairs: list[tuple[Example, Example]]  # predicted, right
    no_prediction: list[str]
    no_labels: list[str]
    repeated: list[str]  # predictions that differ from an earlier one of the same text

    def table(self, noun: str, lines: list[str], data: Json) -> Table:
        scored, lacking = len(self.pairs), len(self.no_prediction)
        method = f"Predictions for {scored} of {scored + lacking} labelled {noun}"
        if lacking:
            method += "; the rest are not in the scores"
        unmatched = {name: getattr(self, name) for name in self._fields[1:]}
        data = {"method": method, noun: scored, **data, "unmatched": unmatched}
        return Table([f"{method}.", *lines], data, list(self._explain()))

    def _explain(self) -> Iterator[str]:
        yield from (f"{name}: No prediction has its text." for name in self.no_prediction)
        yield from (
            f"{name}: Nothing labelled has this prediction's text." for name in self.no_labels
        )
        yield from (f"{name}: An earlier prediction of its text is used." for name in self.repeated)


def match(
    right: Named[Example],
    predicted: Named[Example],
    labels: Callable[[Example], object],
    key: Callable[[Example], int] = attrgetter("digest"),
) -> Matches[Example]:
    """Each text counts once, as it does when a model is scored."""
    wanted = {key(example): (name, example) for name, example in right}
    found: dict[int, tuple[str, Example]] = {}
    repeated = []
    for name, example in predicted:
        if labels(found.setdefault(key(example), (name, example))[1]) != labels(example):
            repeated.append(name)
    if not wanted.keys() & found.keys():
        predictions, texts = len(found), len(wanted)
        raise WenmaiError(
            tr(
                "No prediction has the text of anything labelled. Predictions: {predictions}; "
                "labelled texts: {texts}. Both must have the same paragraphs or sentences.",
                predictions=predictions,
                texts=texts,
            )
        )
    return Matches(
        [(found[text][1], example) for text, (_, example) in wanted.items() if text in found],
        [name for text, (name, _) in wanted.items() if text not in found],
        [name for text, (name, _) in found.items() if text not in wanted],
        repeated,
    )
