"""Reads an .rsd file: a segment a line, with its head and its relation. `rsd` writes one.

A head takes its dependents from the nearest on. The third column says which side comes first, and
which nuclei are of one list.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from annotate.formats.files import Source
from annotate.formats.text import line_at
from annotate.formats.trees.segmented import NO_TEXT, Segmented, check_count, with_tree
from annotate.messages import tr
from inference.discourse.trees.tree import Node, Span
from inference.errors import Message, WenmaiError
from inference.schemes import ALL, LEFT, RIGHT


class _Row(NamedTuple):
    number: int
    text: str
    height: int
    head: int
    relation: str
    is_nucleus: bool
    line: int

    def refusal(self, reason: Message) -> WenmaiError:
        return WenmaiError(reason).at(line_at(self.line))


def read(source: Source) -> Iterator[Segmented]:
    rows: list[_Row] = []
    for line, text in enumerate(source.lines(), 1):
        if text.strip() and not text.startswith("#"):
            rows.append(_row(text.rstrip("\n").split("\t"), len(rows) + 1, line))
            check_count(len(rows))
    if not rows:
        raise WenmaiError(tr("The file holds no text."))
    yield with_tree([row.text for row in rows], _nodes(rows))


def _row(cells: Sequence[str], number: int, line: int) -> _Row:
    if len(cells) < 8 or not _is_number(cells[6]) or not cells[7].strip():
        reason = tr(
            "A line needs tabs between its columns: a number, the text, and as the seventh and "
            "eighth the head's number and the relation."
        )
    elif cells[0].strip() != str(number):
        reason = tr("Segment {number} is due here.", number=number)
    elif not cells[1].strip():
        reason = NO_TEXT
    else:
        name, height = cells[7].strip(), int(cells[2]) if _is_number(cells[2]) else 0
        relation = name[:-2] if name.endswith(("_r", "_m")) else name
        return _Row(number, cells[1], height, int(cells[6]), relation, name.endswith("_m"), line)
    raise WenmaiError(reason).at(line_at(line))


def _is_number(cell: str) -> bool:
    return cell.strip().isdecimal() and len(cell) < 10


def _nodes(rows: Sequence[_Row]) -> list[Node]:
    under = defaultdict[int, list[_Row]](list)
    for row in rows:
        if row.head > len(rows):
            raise row.refusal(tr("Its parent “{id}” is not in the file.", id=row.head))
        under[row.head].append(row)
    order = list(under[0])
    for row in order:
        order += under[row.number]
    if unreached := set(rows) - set(order):
        raise min(unreached).refusal(tr("Its parents lead round in a circle."))
    spans, nodes = dict[int, Span](), list[Node]()
    for row in reversed(order):
        nodes += (made := _attach(row, under[row.number], spans))
        spans[row.number] = made[-1].span if made else (row.number, row.number)
    return nodes


def _attach(head: _Row, dependents: Sequence[_Row], spans: dict[int, Span]) -> list[Node]:
    before = [row for row in dependents if row.number < head.number]
    after = [row for row in reversed(dependents) if row.number > head.number]
    span, nodes, last = (head.number, head.number), list[Node](), None
    while before or after:
        is_after = bool(after) and (not before or after[-1].height <= before[-1].height)
        row = (after if is_after else before).pop()
        left, right = (span, spans[row.number]) if is_after else (spans[row.number], span)
        if left[1] + 1 != right[0]:
            raise row.refusal(
                tr(
                    "It links parts that are not neighbours: segment “{id}” lies between.",
                    id=left[1] + 1,
                )
            )
        link = row.height, row.relation, row.is_nucleus
        if is_after and row.is_nucleus and link == last:
            nodes[-1] = Node((*nodes[-1].children, right), row.relation, ALL)
        else:
            center = ALL if row.is_nucleus else LEFT if is_after else RIGHT
            nodes.append(Node((left, right), row.relation, center))
        span, last = nodes[-1].span, link
    return nodes
