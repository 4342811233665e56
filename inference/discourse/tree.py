"""Articles and their trees as plain data. Paragraphs count from 1; spans are inclusive."""

import hashlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from inference.errors import TreeError, WenmaiError
from inference.schemes import ALL, MCDTB, Scheme

Span = tuple[int, int]

# Scoring is cubic in the number of paragraphs, and decoding quartic. MCDTB's longest has 22.
MAX_PARAGRAPHS = 150
MAX_PARAGRAPH_LENGTH = 10_000


@dataclass(frozen=True)
class Node:
    children: tuple[Span, ...]
    relation: str
    center: int
    confidence: float | None = None
    ranking: tuple[tuple[str, float], ...] = ()  # a model's likeliest relations, and how likely

    @property
    def span(self) -> Span:
        return self.children[0][0], self.children[-1][1]

    @property
    def nuclei(self) -> tuple[Span, ...]:
        return self.children if self.center == ALL else (self.children[self.center - 1],)

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "children": [list(child) for child in self.children],
            "relation": self.relation,
            "center": self.center,
        }
        if self.confidence is not None:
            data["confidence"] = self.confidence
        if self.ranking:
            data["ranking"] = [{"relation": name, "confidence": p} for name, p in self.ranking]
        return data

    @classmethod
    def from_dict(cls, data: Any) -> "Node":
        """Read a person's node from JSON. A confidence is not theirs, and is dropped."""
        match data:
            case {"children": [*children], "relation": str(relation), "center": center}:
                if type(center) is int and all(map(is_span, children)):
                    return cls(tuple((first, last) for first, last in children), relation, center)
        raise TreeError(
            "A node needs “children” (pairs of integers), “relation” and “center” (an integer).",
            "节点须包含“children”（成对的整数）、“relation”和“center”（整数）。",
        )


@dataclass(frozen=True)
class Text:
    """An article, as a model reads it."""

    title: str
    paragraphs: Sequence[str]

    @property
    def fingerprint(self) -> int:
        """Recognises the article's text without revealing it."""
        digest = hashlib.sha256("\n".join(self.paragraphs).encode()).digest()
        return int.from_bytes(digest[:7])


@dataclass(frozen=True)
class Example(Text):
    """An article with its right tree."""

    nodes: Sequence[Node]


def is_span(value: Any) -> bool:
    return isinstance(value, list | tuple) and [type(end) for end in value] == [int, int]


def show(span: Span) -> str:
    return f"{span[0]}–{span[1]}"


def crosses(a: Span, b: Span) -> bool:
    """Whether two spans overlap without one holding the other."""
    return a[0] < b[0] <= a[1] < b[1] or b[0] < a[0] <= b[1] < a[1]


def top_down(nodes: Iterable[Node]) -> list[Node]:
    """Parents before their children, left before right."""
    return sorted(nodes, key=lambda node: (node.span[0], -node.span[1]))


def by_span(nodes: Iterable[Node]) -> Mapping[Span, Node]:
    return {node.span: node for node in nodes}


def check_size(paragraphs: Sequence[str]) -> None:
    if not paragraphs:
        raise WenmaiError("The article has no paragraphs.", "文章没有段落。")
    if len(paragraphs) > MAX_PARAGRAPHS:
        raise WenmaiError(
            f"The article has {len(paragraphs)} paragraphs; the limit is {MAX_PARAGRAPHS}.",
            f"文章有 {len(paragraphs)} 段，上限为 {MAX_PARAGRAPHS} 段。",
        )
    for number, paragraph in enumerate(paragraphs, 1):
        if len(paragraph) > MAX_PARAGRAPH_LENGTH:
            raise WenmaiError(
                f"Paragraph {number} has {len(paragraph):,} characters; "
                f"the limit is {MAX_PARAGRAPH_LENGTH:,}.",
                f"第 {number} 段有 {len(paragraph):,} 字，上限为 {MAX_PARAGRAPH_LENGTH:,} 字。",
            )


def check_spans(spans: Iterable[Span], size: int) -> None:
    """Raise TreeError unless the spans can all be in one tree over `size` paragraphs."""
    around: list[Span] = []
    for span in sorted(spans, key=lambda s: (s[0], -s[1])):
        if not 1 <= span[0] <= span[1] <= size:
            raise TreeError(
                f"The span {show(span)} is not within paragraphs 1–{size}.",
                f"范围 {show(span)} 不在第 1–{size} 段之内。",
            )
        while around and around[-1][1] < span[0]:
            around.pop()
        if around and crosses(around[-1], span):
            raise TreeError(
                f"The spans {show(around[-1])} and {show(span)} overlap.",
                f"范围 {show(around[-1])} 与 {show(span)} 相互交叉。",
            )
        around.append(span)


def validate(
    nodes: Sequence[Node], size: int, *, complete: bool = True, scheme: Scheme = MCDTB
) -> None:
    """Raise TreeError, with the reason, unless the nodes are a tree over `size` paragraphs.

    With `complete` off, they may be several subtrees that are not joined yet.
    """
    spans: set[Span] = set()
    for node in nodes:
        check_node(node, size, scheme=scheme)
        if node.span in spans:
            raise _at(node, TreeError("It occurs twice.", "该节点重复出现。"))
        spans.add(node.span)
    children = [child for node in nodes for child in node.children]
    check_spans([*spans, *children], size)
    if len(set(children)) < len(children):
        twice = next(child for child in children if children.count(child) > 1)
        raise TreeError(
            f"The span {show(twice)} is a child of two nodes.",
            f"范围 {show(twice)} 同时是两个节点的子节点。",
        )
    for first, last in children:
        if first < last and (first, last) not in spans:
            raise TreeError(
                f"Paragraphs {first}–{last} are a child, but no node joins them.",
                f"第 {first}–{last} 段被用作子节点，但没有节点连接这些段落。",
            )
    if complete and size > 1 and (1, size) not in spans:
        raise TreeError(
            f"The tree is unfinished: no node joins all of paragraphs 1–{size}.",
            f"篇章树尚未完成：没有节点连接全部第 1–{size} 段。",
        )


def check_node(node: Node, size: int, *, scheme: Scheme = MCDTB) -> None:
    if len(node.children) < 2:
        raise TreeError("A node needs at least two children.", "节点至少要有两个子节点。")
    try:
        _check_label(node, scheme)
        _check_children(node, size)
    except TreeError as error:
        raise _at(node, error) from None


def _at(node: Node, error: TreeError) -> WenmaiError:
    return error.at(f"Node {show(node.span)}", f"节点 {show(node.span)}")


def _check_label(node: Node, scheme: Scheme) -> None:
    relation = node.relation[:40]
    if node.relation not in scheme:
        known, known_zh = ", ".join(scheme.names), "、".join(scheme.names)
        raise TreeError(
            f"“{relation}” is not a relation. The relations are {known}.",
            f"“{relation}”不是已知的关系。可用的关系有：{known_zh}。",
        )
    if node.center not in (centers := scheme[node.relation].centers):
        allowed, allowed_zh = " or ".join(map(str, centers)), "、".join(map(str, centers))
        raise TreeError(
            f"Center must be {allowed} for {relation}.",
            f"{relation} 的核心（Center）只能是 {allowed_zh}。",
        )
    if len(node.children) > 2 and not scheme.is_list(node.relation, node.center):
        raise not_a_list(scheme)


def not_a_list(scheme: Scheme) -> TreeError:
    if not scheme.nary:
        return TreeError(
            "No relation of this scheme can have more than two children.",
            "本标签体系中的关系都不能有两个以上的子节点。",
        )
    lists = " or ".join(scheme.nary)
    lists_zh = "或".join(scheme[name].names["zh"] for name in scheme.nary)
    return TreeError(
        f"Only {lists} with Center 3 can have more than two children.",
        f"只有核心为 3（全部）的{lists_zh}关系才能有两个以上的子节点。",
    )


def _check_children(node: Node, size: int) -> None:
    for left, right in pairwise(node.children):
        if right[0] <= left[1]:
            raise TreeError(
                f"Its children {show(left)} and {show(right)} overlap or are out of order.",
                f"子节点 {show(left)} 与 {show(right)} 重叠或顺序颠倒。",
            )
        if right[0] > left[1] + 1:
            raise TreeError(
                f"Its children skip paragraph {left[1] + 1}.",
                f"子节点遗漏了第 {left[1] + 1} 段。",
            )
    check_spans(node.children, size)


def binarise(nodes: Iterable[Node]) -> list[Node]:
    """Branch n-ary nodes to the right. The new nodes inherit relation and Center.

      list             list
     /  |  \\    ->    /    \\
    A   B   C        A     list
                          /   \\
                         B     C
    """
    return top_down(
        replace(node, children=(child, (child[1] + 1, node.span[1])))
        for node in nodes
        for child in node.children[:-1]
    )


def flatten(
    nodes: Iterable[Node], *, keep: Collection[Span] = (), scheme: Scheme = MCDTB
) -> list[Node]:
    """Undo `binarise`: a right-branching chain of one n-ary relation becomes one node.

    A span in `keep` stays a node of its own.
    """
    flat: dict[Span, Node] = {}
    for node in reversed(top_down(nodes)):
        *others, last = node.children
        tail = flat.get(last)
        if (
            tail
            and last not in keep
            and tail.relation == node.relation
            and scheme.is_list(tail.relation, tail.center)
            and scheme.is_list(node.relation, node.center)
        ):
            node = replace(node, children=(*others, *flat.pop(last).children))
        flat[node.span] = node
    return top_down(flat.values())
