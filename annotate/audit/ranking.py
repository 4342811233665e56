"""How likely each finished case is to be wrong.

Three sources give each label a probability: a model trained here on the other documents, the
project's own model if it has not learned the text, and the likest cases of other texts. If a share
ERRORS of all labels were slips, a label whose chance is p is wrong with odds of ERRORS / (p K).
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypedDict

import numpy as np
from numpy.typing import NDArray

from annotate.audit.classifier import FOLDS, held_out_chances
from annotate.audit.opinions import opinions_of
from annotate.corpus.selectors import finished_items, in_chunks
from annotate.learning.groups import document_of
from annotate.projects.cases import Opinion, Place
from annotate.projects.models import Project
from annotate.search import scope
from annotate.search.hits import Key
from annotate.search.indexing import index_all
from annotate.search.models import IndexedCase
from annotate.search.precedents import Collection
from inference.progress import Progress
from inference.schemes import Layer

ERRORS = 0.1
MISPLACED, LEAST_CONFIDENCE = 0.004, 0.01  # a case has odds of their ratio of not being one at all
MODEL_WEIGHT, LIKE_WEIGHT = 0.3, 0.15
COMPARED = 5000  # of the most doubtful, whose like cases are looked up


class Reasons(TypedDict, total=False):
    chance: float  # of its label, by the models together
    proposed_chance: float
    alike: int  # like cases
    agreeing: int  # of those, with its label
    confidence: float  # of the project's model, that there is a case there at all
    instead: Place


class Doubt(NamedTuple):
    key: Key
    doubt: float
    proposed: str
    reasons: Reasons


def rank(
    project: Project,
    progress: Progress,
    *,
    uses_model: bool = True,
    layers: Sequence[Layer] = ("labels",),
) -> list[Doubt]:
    """Every finished case of these layers, the most doubtful first."""
    index_all(project, progress)
    opinions = {
        (revision, number): opinion
        for revision, of_revision in (opinions_of(project, progress) if uses_model else ())
        for number, opinion in enumerate(of_revision)
        if opinion
    }
    found = (doubt for layer in layers for doubt in _rank(project, layer, opinions, progress))
    return sorted(found, key=lambda one: -one.doubt)


def _rank(
    project: Project, layer: Layer, opinions: Mapping[Key, Opinion], progress: Progress
) -> list[Doubt]:
    finals = scope.searchable(project, None)
    cases = Collection(project, finals, layer)
    if not len(cases.labels):
        return []
    names = cases.names
    keys, size = list(map(cases.key_of, range(len(cases.labels)))), len(names) + 1
    rows = IndexedCase.objects.filter(entry__in=finals).values_list("entry", "number", "nuclearity")
    nuclearity = {(entry, number): center for entry, number, center in rows}
    codes = np.column_stack(
        [cases.codes, np.array([nuclearity.get(key, 0) for key in keys], np.uint32)]
    )
    chances = held_out_chances(codes, cases.labels, _folds(project, cases), size, progress)

    reasons, misplaced = [Reasons() for _ in keys], np.zeros(len(keys))
    for row, key in enumerate(keys):
        if opinion := opinions.get(key):
            _mix_in(opinion, names, chances[row], reasons[row])
            misplaced[row] = MISPLACED / max(opinion.confidence, LEAST_CONFIDENCE)

    everyone = np.arange(len(keys))

    def odds() -> NDArray[np.float64]:
        chance = chances[everyone, cases.labels] / chances.sum(axis=1)
        return ERRORS * (1 - chance) / (chance * size + 1e-9) + misplaced  # type: ignore[no-any-return]

    for done, row in enumerate(suspects := np.argsort(-odds(), kind="stable")[:COMPARED]):
        progress("audit", done, len(suspects))
        like = [one.label for one in cases.like(cases.codes[row], besides=cases.owners[row])]
        shares = (
            np.bincount(np.array(like, np.intp), minlength=size) + chances[row] / chances[row].sum()
        )
        chances[row] = _mixed(chances[row], shares, LIKE_WEIGHT)
        reasons[row] |= {"alike": len(like), "agreeing": like.count(cases.labels[row])}

    doubts, found = odds() / (1 + odds()), []
    for row in np.argsort(-doubts, kind="stable").tolist():
        shares = chances[row] / chances[row].sum()
        best = int(shares[:-1].argmax())
        reasons[row] |= {"chance": shares[cases.labels[row]], "proposed_chance": shares[best]}
        found.append(Doubt(keys[row], float(doubts[row]), names[best], reasons[row]))
    return found


def _folds(project: Project, cases: Collection) -> NDArray[np.intp]:
    """The pieces of one document go together."""
    documents = {item.final_id: document_of(item) for item in in_chunks(finished_items(project))}
    dealt = {document: at % FOLDS for at, document in enumerate(sorted(set(documents.values())))}
    folds = [dealt.get(documents.get(pk, ""), 0) for pk in cases.revisions]
    return np.array([folds[owner] for owner in cases.owners], np.intp)


def _mix_in(
    opinion: Opinion, names: tuple[str, ...], chances: NDArray[np.float64], reasons: Reasons
) -> None:
    """Mix in the model's top labels. The rest of its probability follows the classifier."""
    reasons["confidence"] = opinion.confidence
    if opinion.instead:
        reasons["instead"] = opinion.instead
    if named := [names.index(name) for name in opinion.chances]:
        theirs = chances.copy()
        theirs[named] = 0
        theirs *= max(1 - sum(opinion.chances.values()), 0.01) / max(theirs.sum(), 1e-9)
        theirs[named] = list(opinion.chances.values())
        chances[:] = _mixed(chances, theirs + 1e-4, MODEL_WEIGHT)


def _mixed(
    first: NDArray[np.float64], other: NDArray[np.float64], weight: float
) -> NDArray[np.float64]:
    mixed: NDArray[np.float64] = first ** (1 - weight) * other**weight
    return mixed / mixed.sum()  # type: ignore[no-any-return]
