"""How a person's units, heads and arguments follow a change of a judgment's sentences."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from annotate.judgments.labels import Draft
from annotate.projects.corrections import Carried
from annotate.projects.documents import Json
from annotate.projects.edits import Edit, is_rewritten, moved
from inference.predicate.patterns import can_be_head, is_letter
from inference.predicate.segmenting import Offsets, fragments, overlap
from inference.predicate.units import Unit, in_order


class SentenceEdit(NamedTuple):
    old: str
    new: str
    edits: Sequence[Edit]

    def added(self) -> set[int]:
        """The offsets in `new` of the characters that take no word's place."""
        places, shift = set[int](), 0
        for start, end, text in self.edits:
            if not can_be_head(self.old[start:end]):
                places.update(range(start + shift, start + shift + len(text)))
            shift += len(text) - (end - start)
        return places


def rewrite(labels: Json, *, at: int, edit: SentenceEdit, split_units: bool) -> Carried:
    """Of the sentence with this index."""
    old, text, edits = edit
    carried = reword(labels, edits={at: edits}, anew=is_rewritten(old, edits))
    rows = list(carried.labels["sentences"])
    units = [Draft.from_dict(unit) for unit in rows[at]["units"]]
    clauses = _new_clauses(text, edit.added())
    if not clauses or (units and not split_units):
        return carried
    rows[at] = _row(_set_apart(units, clauses) or [Unit(0, len(text), None)], accepted=False)
    return Carried(labels | {"sentences": rows}, touched=True)


def _new_clauses(sentence: str, added: Set[int]) -> list[Offsets]:
    """The stretches between commas whose words were added, or that an added comma cuts off."""
    clauses = []
    for start, end in fragments(sentence):
        letters = {at for at in range(start, end) if is_letter(sentence[at])}
        is_cut_off = any({edge - 1, edge} <= added for edge in (start, end))
        if letters & added and (letters <= added or is_cut_off):
            clauses.append((start, end))
    return clauses


def _set_apart(units: Sequence[Unit], clauses: Sequence[Offsets]) -> list[Unit]:
    """New clauses become units without a head, since the old head was chosen without them."""
    after = []
    for unit in units:
        start, end = unit.start, unit.end
        if head := unit.head:
            start = max([start, *(last for _, last in clauses if last <= head[0])])
            end = min([end, *(first for first, _ in clauses if first >= head[1])])
        trimmed = replace(unit, start=start, end=end)
        after += [Unit(unit.start, start, None), trimmed, Unit(end, unit.end, None)]
    return [unit for unit in after if unit.start < unit.end]


def reword(labels: Json, *, edits: Mapping[int, Sequence[Edit]], anew: bool = False) -> Carried:
    """`edits` are by a sentence's index. One touches the labels if it is in a head, or adds to one.

    Words that are replaced within an argument, as a masked name is, do not touch it.
    With `anew`, so much was rewritten that the labels need a look in any case.
    """
    rows, touched = list(labels["sentences"]), False
    for at, changes in edits.items():
        before = [Draft.from_dict(unit) for unit in rows[at]["units"]]
        after = _moved_units(before, changes)
        heads = [unit.head for unit in before if unit.head]
        is_touched = (
            anew
            or any(_touches(edit, head) for edit in changes for head in heads)
            or any(_shifts_edge(edit, span) for edit in changes for span in _arguments(before))
            or len(_arguments(after)) < len(_arguments(before))
        )
        rows[at] = _row(after, rows[at]["accepted"] and not is_touched)
        touched |= is_touched
    return Carried(labels | {"sentences": rows}, touched)


def _touches(edit: Edit, head: Offsets) -> bool:
    if edit.start == edit.end:
        return head[0] <= edit.start <= head[1]
    return edit.start < head[1] and head[0] < edit.end


def _shifts_edge(edit: Edit, argument: Offsets) -> bool:
    if edit.start == edit.end:
        return edit.start in argument
    return any(edit.start < edge < edit.end for edge in argument)


def _arguments(units: Sequence[Unit]) -> list[Offsets]:
    return [argument.span for unit in units for argument in unit.arguments or ()]


def _moved_units(units: Sequence[Unit], edits: Sequence[Edit]) -> list[Unit]:
    if not units:
        return []
    length = units[-1].end + sum(len(text) - (end - start) for start, end, text in edits)
    cuts = [0, *(moved(unit.start, edits, is_end=True) for unit in units[1:]), length]

    def move(span: Offsets) -> Offsets:
        return moved(span[0], edits, is_end=False), moved(span[1], edits, is_end=True)

    return [
        _placed(unit, bounds, move)
        for unit, bounds in zip(units, pairwise(cuts), strict=True)
        if bounds[0] < bounds[1]
    ]


def recut(
    labels: Json, *, text: str, old: Sequence[Offsets], new: Sequence[Offsets], split_units: bool
) -> Carried:
    """The sentences were the spans `old` of the text, and are now `new`.

    Units that stay whole touch nothing: a split between two, a join, or a dropped sentence.
    An argument that ends up in another sentence than its head is lost, which does.
    """
    before = dict(zip(old, labels["sentences"], strict=True))
    rows, touched = [], not new
    for span in new:
        if span in before:
            rows.append(before[span])
            continue
        sources = {was: row for was, row in before.items() if _overlap(was, span)}
        units, is_touched = _recut_units(text, span, sources)
        accepted = not is_touched and all(row["accepted"] for row in sources.values())
        units = [_shifted(unit, -span[0]) for unit in units]
        if split_units:
            added = set(range(*span)).difference(*(range(*was) for was in sources))
            clauses = _new_clauses(text[slice(*span)], {at - span[0] for at in added})
            units = _set_apart(units, clauses)
        rows.append(_row(units, accepted))
        touched |= is_touched
    return Carried(labels | {"sentences": rows}, touched)


def _recut_units(
    text: str, span: Offsets, sources: Mapping[Offsets, Json]
) -> tuple[list[Unit], bool]:
    """In offsets of the text. A piece of a unit that has lost its head joins a neighbour."""
    pieces, was_labelled = [], False
    for was, row in sources.items():
        for unit in (_shifted(Draft.from_dict(data), was[0]) for data in row["units"]):
            if within := _overlap((unit.start, unit.end), span):
                was_labelled = True
                if not unit.head or span[0] <= unit.head[0] < span[1]:
                    pieces.append((unit, _placed(unit, within, partial(_overlap, span))))
    if not pieces:
        known = "".join(text[max(start, span[0]) : min(end, span[1])] for start, end in sources)
        has_no_head = not was_labelled and _words(known) == _words(text[slice(*span)])
        return ([], False) if has_no_head else ([Unit(*span, None)], True)
    cuts = [span[0], *(piece.start for _, piece in pieces[1:]), span[1]]
    units = [
        replace(piece, start=start, end=end)
        for (_, piece), (start, end) in zip(pieces, pairwise(cuts), strict=True)
    ]
    is_whole = all(
        _words(text[unit.start : unit.end]) == _words(text[was.start : was.end])
        and unit.arguments == was.arguments
        for unit, (was, _) in zip(units, pieces, strict=True)
    )
    return units, not is_whole


def _words(text: str) -> str:
    return "".join(text.split())


def _overlap(first: Offsets, second: Offsets) -> Offsets | None:
    start, end = max(first[0], second[0]), min(first[1], second[1])
    return (start, end) if start < end else None


def _placed(unit: Unit, bounds: Offsets, move: Callable[[Offsets], Offsets | None]) -> Unit:
    """Within new bounds, with its head and arguments moved. Without its head, it has no labels."""
    head = unit.head and move(unit.head)
    if not (head := head and _overlap(head, bounds)):
        return Unit(*bounds, None)
    arguments = unit.arguments and in_order(
        replace(argument, span=span)
        for argument in unit.arguments
        if (span := move(argument.span)) and span[0] < span[1] and not overlap(span, head)
    )
    return replace(unit, start=bounds[0], end=bounds[1], head=head, arguments=arguments)


def _shifted(unit: Unit, by: int) -> Unit:
    return _placed(unit, (unit.start + by, unit.end + by), lambda at: (at[0] + by, at[1] + by))


def _row(units: Sequence[Unit], accepted: bool) -> Json:
    return {"units": [unit.to_dict() for unit in units], "accepted": accepted}
