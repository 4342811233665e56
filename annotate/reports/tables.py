"""Counts as tables, in one language."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from annotate.messages import tr
from annotate.projects.documents import Json
from inference.errors import Message
from inference.schemes import Layer, Scheme

Cell = str | int | float | None
Say = Callable[[Message], str]

NAMES = (
    "sizes",
    "labels",
    "roles",
    "events",
    "nuclearity",
    "pairs",
    "depth",
    "height",
    "length",
    "width",
    "agreement",
)
CENTERS = {"1": tr("Nucleus first"), "2": tr("Nucleus last"), "3": tr("All nuclei")}
MEASURES = {
    "segmentation": tr("Segmentation"),
    "span": tr("Span"),
    "nuclearity": tr("Nuclearity"),
    "relation": tr("Relation"),
    "pattern": tr("Pattern"),
    "event": tr("Event type"),
    "role": tr("Argument"),
}
ROWS = 12  # of a distribution. Past that, its values are put in bands.


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    heads: list[str]
    rows: list[list[Cell]]
    series: int = 0  # how many of the columns after the first add up to a bar; 0 for no plot
    decimals: int = 1  # of every figure in it that is not a count


class Tables:
    def __init__(self, counted: Json, scheme: Scheme, say: Say) -> None:
        self._scheme, self._say, self._all = scheme, say, counted["all"]
        self._is_tree = bool(scheme.labels[0].centers)
        names = {None: say(tr("Others")), "": say(tr("None"))}
        self._groups = [(names.get(one["name"], one["name"]), one) for one in counted["groups"]]
        self._groups.append((say(tr("All")), self._all))
        # A group of unfinished texts appears only in the agreement table.
        shown = [(head, one) for head, one in self._groups if one["counts"] or one is self._all]
        self._heads, self._columns = [head for head, _ in shown], [one for _, one in shown]

    def __iter__(self) -> Iterator[Table]:
        yield self._sizes()
        yield self._labels()
        if self._scheme.roles:
            yield self._layer("roles", tr("Arguments by role"), tr("Role of the argument"))
        if self._scheme.events:
            yield self._layer("events", tr("Heads by event type"), tr("Event type"))
        if self._is_tree:
            rows = [(self._say(name), [f"nuclearity {key}"]) for key, name in CENTERS.items()]
            yield self._shares("nuclearity", tr("Nuclearity"), tr("Nuclearity"), rows)
            yield self._pairs()
            yield self._distribution("depth", tr("Nodes by depth"), tr("Depth"))
            yield self._distribution("height", tr("Trees by depth"), tr("Depth"))
            yield self._distribution("length", tr("Trees by length"), tr("Leaves"))
            yield self._distribution("width", tr("Nodes by length"), tr("Leaves"))
        else:
            yield self._distribution("length", tr("Texts by length"), tr("Sentences"))
            yield self._distribution("width", tr("Heads by length"), tr("Characters"))
        if self._all["agreement"]:
            yield self._agreement()

    def _sums(self, keys: Sequence[str]) -> list[int]:
        return [sum(one["counts"].get(key, 0) for key in keys) for one in self._columns]

    def _values(self, table: str) -> dict[str, int]:
        """The commonest first."""
        counts = sorted(self._all["counts"].items(), key=lambda pair: (-pair[1], pair[0]))
        return {key.partition(" ")[2]: n for key, n in counts if key.partition(" ")[0] == table}

    def _sizes(self) -> Table:
        names = {
            "texts": tr("Texts"),
            "lines": tr("Paragraphs") if self._is_tree else tr("Sentences"),
            "characters": tr("Characters"),
            "cases": tr("Nodes") if self._is_tree else tr("Heads"),
        }
        if self._is_tree:
            names |= {
                "leaves": tr("Leaves"),
                "binary": tr("Nodes, binarised"),
                "lists": tr("Nodes with over two children"),
                "with_lists": tr("Texts with such a node"),
            }
        if self._scheme.roles:
            names["roles"] = tr("Arguments")
        rows: list[list[Cell]] = [
            [self._say(name), *self._sums([f"size {key}"])] for key, name in names.items()
        ]
        return Table("sizes", self._say(tr("Sizes")), ["", *self._heads], rows)

    def _name(self, label: str) -> str:
        if not self._scheme.layer_of(label):
            return self._say(tr("None"))
        shown = self._say(self._scheme.label(label).names)
        return shown if shown.casefold() == label.casefold() else f"{shown} ({label})"

    def _labels(self) -> Table:
        labels = dict.fromkeys([*self._values("label"), *self._scheme.names])
        rows = [(self._name(label), [f"label {label}"]) for label in labels]
        if self._is_tree:
            return self._shares("labels", tr("Relations"), tr("Relation"), rows)
        return self._shares("labels", tr("Head patterns"), tr("Pattern"), rows)

    def _layer(self, layer: Layer, title: Message, head: Message) -> Table:
        labels = dict.fromkeys([*self._values(layer), *self._scheme.layers[layer]])
        rows = [(self._name(label), [f"{layer} {label}"]) for label in labels]
        return self._shares(layer, title, head, rows)

    def _pairs(self) -> Table:
        counts = self._all["counts"]
        rows: list[list[Cell]] = [
            [self._name(label), *(counts.get(f"pair {center} {label}", 0) for center in CENTERS)]
            for label in self._values("label")
        ]
        heads = list(map(self._say, (tr("Relation"), *CENTERS.values())))
        return Table("pairs", self._say(tr("Relations by nuclearity")), heads, rows, len(CENTERS))

    def _distribution(self, name: str, title: Message, head: Message) -> Table:
        values = sorted(map(int, self._values(name)))
        first, last = (values[0], values[-1]) if values else (1, 0)
        bands = [(value, value) for value in range(first, last + 1)]
        if len(bands) > ROWS:  # 1 to 4 one by one, and then two bands for each doubling
            starts = sorted(
                {0, 1, *(step << at for at in range(last.bit_length()) for step in (2, 3))}
            )
            bands = [(a, b - 1) for a, b in pairwise(starts) if first < b and a <= last]
        rows = [
            (f"{a}–{b}" if a < b else str(a), [f"{name} {v}" for v in values if a <= v <= b])
            for a, b in bands
        ]
        return self._shares(name, title, head, rows)

    def _shares(
        self, name: str, title: Message, head: Message, rows: Sequence[tuple[str, Sequence[str]]]
    ) -> Table:
        counted = [(label, self._sums(keys)) for label, keys in rows]
        total = sum(sums[-1] for _, sums in counted) or 1
        cells: list[list[Cell]] = [
            [label, *sums, round(100 * sums[-1] / total, 1)] for label, sums in counted
        ]
        heads = [self._say(head), *self._heads, "%"]
        return Table(name, self._say(title), heads, cells, max(len(self._heads) - 1, 1))

    def _agreement(self) -> Table:
        rows: list[list[Cell]] = []
        for head, column in self._groups:
            pairs = column.get("pairs"), column.get("left_out")  # an earlier release has neither
            for one in column["agreement"]:
                statistic = "F" if one["statistic"] == "F" else "κ"
                name = (
                    self._say(MEASURES[one["measure"]])
                    if one["measure"] in MEASURES
                    else one["measure"]
                )
                figures = [one["value"], *(one["interval"] or (None, None))]
                rounded = [value if value is None else round(float(value), 2) for value in figures]
                rows.append([head, f"{name} {statistic}", one["texts"], *rounded, *pairs])
        heads = [tr("Measure"), tr("Texts"), tr("Value"), tr("95% from"), tr("95% to")]
        heads += [tr("Pairs"), tr("Pairs left out")]
        title = self._say(tr("Agreement between annotators"))
        return Table("agreement", title, ["", *map(self._say, heads)], rows, decimals=2)
