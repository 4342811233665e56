"""The nodes of a tree, as cases."""

import re
from collections.abc import Mapping, Sequence
from itertools import accumulate

from annotate.articles import mistakes
from annotate.articles.documents import to_labels
from annotate.projects.cases import Case, CaseRules, Mistake, Opinion, Place, scale
from annotate.projects.documents import Json
from inference.discourse.decoding.building import rate
from inference.discourse.trees.segments import Segment, leaf_texts
from inference.discourse.trees.tree import Node, Span, top_down
from inference.folders.scorings import read_scoring
from inference.schemes.mapping import map_ranking

UNSURE = 0.1  # a node with less confidence is given a rival
NEAR = 80  # characters on each side of a gap that are compared
DIGITS = re.compile(r"\d+")
# Words that mark how a clause or a paragraph relates to another, whatever the scheme.
CONNECTIVE = re.compile(
    "因为|由于|所以|因此|从而|于是|导致|使得|如果|只要|只有|一旦|否则|虽然|尽管|但是|然而|不过|可是"
    "|为了|以便|以免|旨在|例如|比如|其中|包括|此外|另外|同时|而且|并且|不仅|或者|首先|其次|然后"
    "|随后|之后|以后|最后|目前|近年|今年|去年|总之|表示|认为|指出|强调|介绍|据|说|但|却|而|并|也|还|又|或|当"
)


class NodeCases(CaseRules):
    has_depth = True

    def lines(self, content: Json) -> list[str]:
        return list(content["paragraphs"])

    def find(self, content: Json, labels: Json) -> list[Case]:
        read = to_labels(content, labels, self.scheme)
        edges = _edges(content, read.segments)
        depths, cases = dict[Span, int](), []
        for node in top_down(read.nodes):
            (first, last), depth = node.span, depths.get(node.span, 1)
            depths |= dict.fromkeys(node.children, depth + 1)
            place = edges[first - 1], edges[last]
            pieces = [(edges[a - 1], edges[b]) for a, b in node.children if a == b]
            openings = [edges[a - 1] for a, _ in node.children[1:]]
            sizes = last - first + 1, node.center, depth
            cases.append(Case(place, node.relation, place, pieces, openings, node.span, *sizes))
        return cases

    def traits(self, text: str, case: Case, around: Mapping[int, int]) -> list[str]:
        (start, end), gap = case.place, case.openings[0]
        stop = [*case.openings, end][1]
        first, before = (
            _plain(text[start : min(gap, start + NEAR)]),
            _plain(text[max(start, gap - NEAR) : gap]),
        )
        after, last = (
            _plain(text[gap : min(stop, gap + NEAR)]),
            _plain(text[max(gap, end - NEAR) : end]),
        )
        left = around[gap] - around[start] if gap in around and start in around else 0
        shape = f"{scale(max(left, 1))} {scale(max(case.size - left, 1))}"
        opens, is_list = str(start == 0), str(len(case.openings) > 1)
        shared = len(_pairs(first) & _pairs(after))
        return [
            *(after[:count] for count in (1, 2, 3, 5)),
            *(first[:count] for count in (1, 2, 4)),
            *(before[-count:] for count in (1, 2, 3)),
            *(last[-count:] for count in (1, 3)),
            _connective(after[:12]),
            _connective(first[:12]),
            _connective(before[-8:]),
            f"{_connective(after[:24])} {before[-1:]}",
            f"{before[-1:]} {last[-1:]} {shape}",
            f"{shape} {is_list}",
            f"{opens} {shape} {is_list} {end == len(text)}",
            f"{opens} {left == 1} {scale(shared + 1)}",
            f"{opens} {left == 1} {after[:2]}",
            f"{scale(gap - start)} {scale(end - gap)}",
            f"{first[:1] == after[:1]} {first[:2] == after[:2]} {opens} {is_list}",
            f"{first.count('0') > 1} {after.count('0') > 1} {opens} {left == 1}",
        ]

    def relabel(self, labels: Json, cases: Sequence[Case]) -> Json:
        new = {case.span: {"relation": case.label, "center": case.nuclearity} for case in cases}
        nodes = [node | new.get(Node.from_dict(node).span, {}) for node in labels["nodes"]]
        return labels | {"nodes": nodes}

    def as_read(self, content: Json, labels: Json) -> Json:
        return content | {key: labels[key] for key in ("segments",) if key in labels}

    def opinions(
        self, content: Json, labels: Json, result: Json, scoring: bytes | None
    ) -> list[Opinion]:
        assert scoring
        read, scored = to_labels(content, labels, self.scheme), read_scoring(scoring)
        rated = rate(scored, top_down(read.nodes), onto=self.scheme)
        chances = scored.relation_chances(top_down(read.nodes)) if rated else []
        edges = _edges(content, read.segments)
        predicted = list(map(Node.from_dict, result["nodes"]))
        return [
            Opinion(
                node.confidence or 0.0,
                dict(map_ranking(by_relation.items(), self.scheme)),
                _rival(node, predicted, edges),
            )
            for node, by_relation in zip(rated, chances, strict=True)
        ]

    def mistakes(
        self, content: Json, given: Json, right: Json, scoring: bytes | None
    ) -> list[Mistake]:
        return mistakes.find(content, given, right, self.scheme, scoring)


def _edges(content: Json, segments: Sequence[Segment] | None) -> list[int]:
    """The offset at which each leaf begins, and then the end of the text."""
    return list(accumulate(map(len, leaf_texts(content["paragraphs"], segments)), initial=0))


def _rival(node: Node, predicted: Sequence[Node], edges: Sequence[int]) -> Place | None:
    """The likeliest of the model's nodes that cannot stand in one tree with this one."""
    if (node.confidence or 0.0) >= UNSURE:
        return None
    first, last = node.span
    crossing = [
        (one.confidence or 0.0, edges[a - 1], edges[b])
        for one in predicted
        for a, b in [one.span]
        if a < first <= b < last or first < a <= last < b
    ]
    return max(crossing)[1:] if crossing else None


def _plain(text: str) -> str:
    """Without spaces, and with every number alike."""
    return DIGITS.sub("0", "".join(text.split()))


def _pairs(text: str) -> set[str]:
    return {text[at : at + 2] for at in range(len(text) - 1) if text[at : at + 2].isalpha()}


def _connective(text: str) -> str:
    found = CONNECTIVE.search(text)
    return found[0] if found else ""
