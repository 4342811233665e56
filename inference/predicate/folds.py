"""Deals sentences into folds, keeping each document's together."""

from collections import defaultdict
from collections.abc import Sequence

from inference.predicate.units import Example


def assign_folds(examples: Sequence[Example], count: int) -> list[list[Example]]:
    """The folds depend on the texts alone. With few documents, the last ones are empty."""
    documents = defaultdict(list)
    for example in examples:
        documents[example.document or example.text].append(example)
    order = sorted(documents.values(), key=lambda rows: min(row.digest for row in rows))
    return [[example for rows in order[fold::count] for example in rows] for fold in range(count)]
