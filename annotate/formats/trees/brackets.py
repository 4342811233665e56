"""Reads a .dis file: a tree in the brackets of the RST Discourse Treebank. `dis` shows one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from statistics import mode

from annotate.formats.files import Source
from annotate.formats.text import check_parts, line_at
from annotate.formats.trees.segmented import NO_TEXT, Segmented, check_count, with_tree
from annotate.messages import tr
from inference.discourse.trees.tree import Node, Span, show
from inference.errors import Message, WenmaiError
from inference.schemes import ALL, LEFT, RIGHT

OPENING = re.compile(
    r"\(\s*(?P<role>Root|Nucleus|Satellite)\s*"
    r"\(\s*(?:leaf\s+(?P<leaf>\d{1,9})|span\s+(?P<first>\d{1,9})\s+(?P<last>\d{1,9}))\s*\)\s*"
    r"(?:\(\s*rel2par\s+(?P<relation>[^\s()]+)\s*\)\s*)?"
    r"(?:\(\s*text\s+_!(?P<text>.*?)_!\s*\)\s*)?",
    re.DOTALL,
)
CLOSING = re.compile(r"\)\s*(?://TT_ERR\s*)?")  # the treebank's own files have that mark
NOT_BRACKETS = tr(
    "This is not a .dis tree. A node opens like “( Nucleus (leaf 1) (rel2par span) (text _!…_!)”."
)


@dataclass
class _Bracket:
    role: str
    span: Span
    relation: str
    children: list["_Bracket"] = field(default_factory=list)


def read(source: Source) -> Iterator[Segmented]:
    text, tree = source.text.rstrip(), _Tree()
    check_parts(text.count("("))
    at = len(text) - len(text.lstrip())
    try:
        while at < len(text):
            if token := OPENING.match(text, at):
                tree.open(token)
            elif tree.open_brackets and (token := CLOSING.match(text, at)):
                tree.close()
            else:
                raise WenmaiError(NOT_BRACKETS)
            at = token.end()
        if tree.open_brackets:
            raise WenmaiError(tr("The file is cut short. Download or save it again."))
    except WenmaiError as error:
        raise error.at(line_at(text.count("\n", 0, at) + 1)) from None
    yield replace(with_tree(tree.texts, tree.nodes, *tree.warnings), breaks=tree.breaks)


class _Tree:
    def __init__(self) -> None:
        self.texts: list[str] = []
        self.breaks: list[int] = []
        self.nodes: list[Node] = []
        self.warnings: list[Message] = []
        self.open_brackets: list[_Bracket] = []
        self._ends_paragraph = False

    def open(self, token: re.Match[str]) -> None:
        is_root = not self.open_brackets
        if (token["role"] == "Root") != is_root or not (is_root or token["relation"]):
            raise WenmaiError(NOT_BRACKETS)
        if bool(token["leaf"]) != (token["text"] is not None):
            raise WenmaiError(NO_TEXT if token["leaf"] else NOT_BRACKETS)
        first, last = (int(token["leaf"] or token[end]) for end in ("first", "last"))
        if first != len(self.texts) + 1:
            raise WenmaiError(tr("Segment {number} is due here.", number=len(self.texts) + 1))
        bracket = _Bracket(token["role"], (first, last), token["relation"] or "")
        if not is_root:
            self.open_brackets[-1].children.append(bracket)
        self.open_brackets.append(bracket)
        if token["leaf"]:
            self._add_leaf(token["text"])

    def _add_leaf(self, text: str) -> None:
        self.breaks += [len(self.texts)] * self._ends_paragraph
        self._ends_paragraph = text.rstrip().endswith("<P>")
        self.texts.append(text.rstrip()[:-3].rstrip() if self._ends_paragraph else text)
        check_count(len(self.texts))
        if not self.texts[-1].strip():
            raise WenmaiError(NO_TEXT)

    def close(self) -> None:
        bracket = self.open_brackets.pop()
        if bracket.span[1] != len(self.texts):
            reason = tr("The span {span} does not match its segments.", span=show(bracket.span))
            raise WenmaiError(reason)
        if children := bracket.children:
            self._join(bracket.span, children)

    def _join(self, whole: Span, children: list[_Bracket]) -> None:
        """Several satellites become nodes inside each other, as those of rs3 do."""
        places = [at for at, child in enumerate(children) if child.role == "Nucleus"]
        if not places or len(places) != places[-1] - places[0] + 1:
            raise WenmaiError(
                tr("The span {span} needs a nucleus, or nuclei side by side.", span=show(whole))
            )
        nuclei = children[places[0] : places[-1] + 1]
        span = nuclei[0].span[0], nuclei[-1].span[1]
        if len(nuclei) > 1:
            names = [nucleus.relation for nucleus in nuclei]
            self.nodes.append(Node(tuple(one.span for one in nuclei), mode(names), ALL))
            if len(set(names)) > 1:
                self.warnings.append(
                    tr(
                        "The nuclei of the span {span} have different relations. It is read as "
                        "{relation}.",
                        span=show(span),
                        relation=mode(names),
                    )
                )
        for satellite in children[places[-1] + 1 :]:
            self.nodes.append(Node((span, satellite.span), satellite.relation, LEFT))
            span = self.nodes[-1].span
        for satellite in reversed(children[: places[0]]):
            self.nodes.append(Node((satellite.span, span), satellite.relation, RIGHT))
            span = self.nodes[-1].span
