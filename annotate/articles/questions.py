"""Trees as questions to a language model, and its answers as nodes. A long text goes in parts."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from annotate.formats.article import Labels
from annotate.formats.text import check_characters
from annotate.messages import tr
from annotate.projects.documents import Json
from annotate.projects.opinions import describe
from inference.discourse.decoding.blocks import Block, nest
from inference.discourse.trees.metrics import left_joining
from inference.discourse.trees.segments import leaf_texts
from inference.discourse.trees.tree import Node, Span, binarise, by_span, check_node, flatten
from inference.errors import Message, WenmaiError
from inference.schemes import Scheme

MAX_UNITS = 24  # of one question
LEAF, PASSAGE = 1000, 200  # characters that are shown of a leaf, and of a part inside this one
NUCLEARITY = {1: "NS", 2: "SN", 3: "NN"}
BORROWED = 0.6  # the least share of a summary's characters that its text must have

TASK = """\
You annotate Chinese texts for a discourse treebank. "units" holds the consecutive units of a \
text, or of a part of one, by number. A long unit is shortened with "……". Join all the units \
into one tree.

A node is [relation, nuclearity, child, child], and a child is a node or a unit's number. Every \
number stands once, in order. The nuclearity is "NS" if the first child is the nucleus, "SN" if \
the second is, and "NN" if all are. Only a relation marked "list" may have more than two \
children, with "NN".

The relations:
{relations}

The form of an answer: {form}"""
SUMMARIES = """

"topics" has each unit's topic sentence: its main point, in its own words. "lead" is the one \
sentence that tells the whole, and "abstract" is a few. Both use the text's words."""


def instructions(scheme: Scheme, used: Mapping[str, int], *, has_summaries: bool) -> str:
    relations = "\n".join(
        describe(
            label,
            f"Nuclearity: {', '.join(NUCLEARITY[center] for center in label.centers)}.",
            "A list." * label.is_nary,
            f"The team's uses: {used.get(label.name, 0)}." * bool(used),
        )
        for label in scheme.labels
    )
    head = f'"{scheme.default}","{NUCLEARITY[scheme.usual_center(scheme.default)]}"'
    more = ',"topics":["…","…","…"],"lead":"…","abstract":"…"' * has_summaries
    form = f'{{"tree":[{head},1,[{head},2,3]]{more}}}'
    return TASK.format(relations=relations, form=form) + SUMMARIES * has_summaries


class Answered(NamedTuple):
    nodes: list[Node]
    topics: dict[int, str]  # by paragraph
    whole: Json  # the lead and the abstract, if the part is the whole text's


class Part(NamedTuple):
    title: str
    leaves: Sequence[str]
    units: Block
    scheme: Scheme
    has_summaries: bool

    def question(self) -> Json:
        texts = {
            str(number): _shortened(self._text(unit), LEAF if unit[0] == unit[1] else PASSAGE)
            for number, unit in enumerate(self.units, 1)
        }
        return {"title": self.title, "units": texts}

    def answer(self, labels: Labels) -> Json:
        """The right one, by a finished tree."""
        keep = {*self.units, self._span}
        nodes = by_span(flatten(binarise(labels.nodes), keep=keep, scheme=self.scheme))
        numbers = {unit: number for number, unit in enumerate(self.units, 1)}

        def nested(span: Span) -> Any:
            if span in numbers:
                return numbers[span]
            node = nodes[span]
            return [node.relation, NUCLEARITY[node.center], *map(nested, node.children)]

        data = {"tree": nested(self._span)}
        if not self.has_summaries:
            return data
        texts = labels.summarise(self.leaves)
        data["topics"] = [texts.topics[first - 1] for first, _ in self.units]
        return data | ({"lead": texts.lead, "abstract": texts.abstract} if self._is_whole else {})

    def read(self, data: Json) -> Answered:
        nodes, reached = list[Node](), 0
        centers = {name: center for center, name in NUCLEARITY.items()}

        def span_of(child: Any, depth: int) -> Span:
            nonlocal reached
            match child:
                case int() if reached < len(self.units) and child == reached + 1:
                    return self.units[(reached := reached + 1) - 1]
                case int():
                    raise self._out_of_order()
                case [str(relation), "NS" | "SN" | "NN" as nuclearity, _, _, *_] if depth:
                    children = tuple(span_of(one, depth - 1) for one in child[2:])
                    nodes.append(Node(children, relation, centers[nuclearity]))
                    self._check(nodes[-1])
                    return nodes[-1].span
            raise WenmaiError(tr("Each node of “tree” must be [relation, nuclearity, children…]."))

        if len(self.units) > 1 and span_of(data.get("tree"), MAX_UNITS) != self._span:
            raise self._out_of_order()
        return Answered(nodes, *self._summaries(data if self.has_summaries else {}))

    def _check(self, node: Node) -> None:
        if node.relation in self.scheme and node.center not in self.scheme[node.relation].centers:
            raise WenmaiError(
                tr(
                    "{relation} cannot have the nuclearity {nuclearity}.",
                    relation=node.relation,
                    nuclearity=NUCLEARITY[node.center],
                )
            )
        check_node(node, len(self.leaves), scheme=self.scheme)

    def _summaries(self, data: Json) -> tuple[dict[int, str], Json]:
        """They may be left out."""
        given = data.get("topics") or [None] * len(self.units)
        if not isinstance(given, list) or len(given) != len(self.units):
            raise WenmaiError(tr("“topics” must have one sentence for each unit."))
        topics = {
            first: _drawn_from(
                self.leaves[first - 1], text, tr("Topic sentence {number}", number=n)
            )
            for n, ((first, last), text) in enumerate(zip(self.units, given, strict=True), 1)
            if text and first == last
        }
        names = {"lead": tr("Lead"), "abstract": tr("Abstract")} if self._is_whole else {}
        whole = self.title + self._text(self._span)
        return topics, {
            key: _drawn_from(whole, data[key], name) for key, name in names.items() if data.get(key)
        }

    def _out_of_order(self) -> WenmaiError:
        count = len(self.units)
        return WenmaiError(tr("“tree” must hold 1 to {count}, once each, in order.", count=count))

    @property
    def _span(self) -> Span:
        return self.units[0][0], self.units[-1][1]

    @property
    def _is_whole(self) -> bool:
        return self._span == (1, len(self.leaves))

    def _text(self, span: Span) -> str:
        return "".join(self.leaves[span[0] - 1 : span[1]])


def parts_of(content: Json, labels: Labels) -> list[Part]:
    """Each is a node of the labels' tree, and comes after the parts inside it."""
    leaves = leaf_texts(content["paragraphs"], labels.segments)
    sizes, closed = dict[Span, int](), set[Span]()
    for node in reversed(binarise(labels.nodes or left_joining(len(leaves), scheme=labels.scheme))):
        children = {child: sizes.get(child, 1) for child in node.children}
        while sum(children.values()) > MAX_UNITS:
            closed.add(largest := max(children, key=children.__getitem__))
            children[largest] = 1
        sizes[node.span] = sum(children.values())
    return [
        Part(content["title"], leaves, units, labels.scheme, has_summaries=not labels.segments)
        for units in nest(closed, len(leaves)) or [[(1, 1)]]
    ]


def _shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: 3 * limit // 4]}……{text[-limit // 4 :]}"


def _drawn_from(source: str, text: Any, name: Message) -> str:
    known = set(source)
    is_short = isinstance(text, str) and len(text) <= min(len(source) + PASSAGE, 2 * LEAF)
    if not is_short or sum(one in known for one in text) < BORROWED * len(text):
        raise WenmaiError(tr("It must be short, and in the text's own words.")).at(name)
    check_characters(text, name)
    return str(text)
