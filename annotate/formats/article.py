"""An article and its labels, as every reader returns them and every writer takes them."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from annotate.formats.left_out import LeftOut
from annotate.formats.mcdtb.functions import Overrule, derive_functions, in_force, read_overrules
from annotate.formats.text import check_characters
from annotate.messages import tr
from inference.discourse.trees import summary
from inference.discourse.trees.relabelling import fit
from inference.discourse.trees.segments import MAX_UNITS, Segment, leaf_texts, read_segments
from inference.discourse.trees.tree import (
    MAX_PARAGRAPH_LENGTH,
    Node,
    Span,
    check_size,
    top_down,
    validate,
)
from inference.errors import Message, TreeError, WenmaiError
from inference.messages import listed
from inference.schemes import CENTERS, Scheme

MAX_TITLE_LENGTH = 500
MAX_SUMMARY_LENGTH = 5 * MAX_PARAGRAPH_LENGTH


@dataclass(frozen=True)
class Summary:
    topics: list[str]
    lead: str
    abstract: str


@dataclass(frozen=True)
class Suggested:
    """What a model suggests. A text that is None is left to the rules."""

    topics: Sequence[str | None]
    lead: str | None = None
    abstract: str | None = None

    @classmethod
    def from_dict(cls, data: Any, size: int) -> "Suggested":
        if not isinstance(data, dict):
            raise WenmaiError(tr("“suggested” must hold “topics”, “lead” and “abstract”."))
        texts = _read_texts(data, size)
        _check_summary(*texts, size)
        return cls(*texts)


@dataclass(frozen=True)
class Labels:
    """What annotating adds to an article. A text that is None follows the suggestion."""

    nodes: Sequence[Node]
    topics: Sequence[str | None]
    lead: str | None = None
    abstract: str | None = None
    scheme: Scheme = field(repr=False, kw_only=True)
    segments: Sequence[Segment] | None = None  # the leaves, if they are not the paragraphs
    suggested: Suggested | None = None
    functions: Sequence[Overrule] | None = None  # with None, an imported file keeps its own

    def check(self, size: int, *, complete: bool = True) -> None:
        """`size` is the number of paragraphs."""
        if self.segments:
            leaves = len(self.segments)
            validate(self.nodes, leaves, complete=complete, scheme=self.scheme, segmented=True)
            return
        validate(self.nodes, size, complete=complete, scheme=self.scheme)
        _check_summary(self.topics, self.lead, self.abstract, size)

    def suggest(self, paragraphs: Sequence[str]) -> Summary:
        """The suggested lead and abstract are made of the topic sentences as edited."""
        model = self.suggested or Suggested([None] * len(paragraphs))
        suggested = list(map(_written_or, model.topics, map(summary.topic_sentence, paragraphs)))
        topics = list(map(_written_or, self.topics, suggested))
        return Summary(
            suggested,
            _written_or(model.lead, summary.lead(topics, self.nodes)),
            _written_or(model.abstract, summary.abstract(topics, self.nodes, scheme=self.scheme)),
        )

    @property
    def overruled(self) -> list[Overrule]:
        return in_force(self.functions, self.nodes, len(self.topics)) if self.functions else []

    def all_functions(self) -> dict[Span, str]:
        """Of each node and paragraph of a tree of paragraphs."""
        derived = derive_functions(self.nodes, len(self.topics))
        return derived | {one.span: one.function for one in self.overruled}

    def summarise(self, paragraphs: Sequence[str]) -> Summary:
        """The person's texts, with suggestions for the rest."""
        suggested = self.suggest(paragraphs)
        return Summary(
            list(map(_written_or, self.topics, suggested.topics)),
            _written_or(self.lead, suggested.lead),
            _written_or(self.abstract, suggested.abstract),
        )

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            **segment_fields(self.segments),
            "nodes": [node.to_dict() for node in top_down(self.nodes)],
            "topics": list(self.topics),
            "lead": self.lead,
            "abstract": self.abstract,
        }
        if self.suggested:
            data["suggested"] = asdict(self.suggested)
        if self.functions is not None:
            data["functions"] = [one.to_dict() for one in self.functions]
        return data

    @classmethod
    def from_dict(
        cls,
        data: Any,
        size: int,
        *,
        scheme: Scheme,
        segments: Sequence[Segment] | None = None,
    ) -> "Labels":
        """Only "nodes" is required. This checks JSON's types, and `check` the rest."""
        nodes = data.get("nodes") if isinstance(data, dict) else None
        if not isinstance(nodes, list) or len(nodes) > MAX_UNITS:
            raise TreeError(tr("“nodes” must be a list of at most {limit} nodes.", limit=MAX_UNITS))
        topics, lead, abstract = _read_texts(data, size)
        if segments and any((*topics, lead, abstract)):
            raise WenmaiError(
                tr("Only a tree of paragraphs has topic sentences, a lead and an abstract.")
            )
        if segments:
            topics, lead, abstract = [None] * size, None, None
        labels = cls(
            list(map(Node.from_dict, nodes)), topics, lead, abstract, segments, scheme=scheme
        )
        if segments or data.get("functions") is None:
            return labels
        return replace(labels, functions=read_overrules(data["functions"]))


@dataclass(frozen=True, kw_only=True)
class Article:
    source: str  # the file that it came from, and the line if the file held several
    stem: str  # its file name in an export
    title: str
    dateline: str
    paragraphs: Sequence[str]
    segments: Sequence[Segment] | None = None  # that it came with
    labels: Labels | None = None
    original: str = ""  # the MCDTB XML or the rs3 that it was read from, if any
    metadata: dict[str, Any] = field(default_factory=dict)
    fields: dict[str, Any] = field(default_factory=dict, compare=False)  # see `Record.other_fields`
    split: str = ""  # “train”, “dev” or “test”, if it came in one
    left_out: Sequence[LeftOut] = ()
    warnings: Sequence[Message] = ()  # doubts about how it was read

    @property
    def leaves(self) -> list[str]:
        """The texts that its tree's spans count."""
        return leaf_texts(self.paragraphs, self.labels.segments if self.labels else self.segments)

    @property
    def is_unfinished(self) -> bool:
        """Whether its nodes are several subtrees that are not joined yet."""
        if not self.labels or (size := len(self.leaves)) == 1:
            return False
        return all(node.span != (1, size) for node in self.labels.nodes)

    def with_current_names(self) -> "Article":
        """A relation that has been renamed or merged follows, as the project's own work did."""
        if not (labels := self.labels):
            return self
        nodes, refitted = list[Node](), dict[str, None]()
        for node in labels.nodes:
            name = labels.scheme.former.get(node.relation)
            made = [replace(node, relation=name or node.relation)]
            is_readable = node.center in CENTERS and len(node.children) > 1
            if name and is_readable and (fitted := fit(made[0], labels.scheme)) != made:
                made, refitted[node.relation] = fitted, None
            nodes += made
        warnings = list(self.warnings)
        if refitted:
            warnings.append(
                tr(
                    "Nodes of these relations got another nuclearity, or were split into pairs, "
                    "because the scheme has merged them into others: {names}.",
                    names=listed(refitted),
                )
            )
        return replace(self, labels=replace(labels, nodes=nodes), warnings=warnings)

    def checked(self, *, complete: bool = True) -> "Article":
        check_size(self.paragraphs)
        _check_text(self.title, tr("Title"), MAX_TITLE_LENGTH)
        _check_text(self.dateline, tr("Dateline"), MAX_TITLE_LENGTH)
        for number, paragraph in enumerate(self.paragraphs, 1):
            check_characters(paragraph, tr("Paragraph {number}", number=number))
        if self.labels:
            self.labels.check(len(self.paragraphs), complete=complete)
        return self


def segments_in(data: Any, paragraphs: Sequence[str]) -> list[Segment] | None:
    """Those of a JSON object, if it has any."""
    found = data.get("segments") if isinstance(data, dict) else None
    return None if found is None else read_segments(found, paragraphs)


def segment_fields(segments: Sequence[Segment] | None) -> dict[str, Any]:
    """JSON about a tree of paragraphs has no such key."""
    return {"segments": [segment.to_dict() for segment in segments]} if segments else {}


def _read_texts(data: Any, size: int) -> tuple[list[str | None], str | None, str | None]:
    topics = data.get("topics") or [None] * size
    lead, abstract = data.get("lead"), data.get("abstract")
    if not isinstance(topics, list) or not all(
        isinstance(text, str | None) for text in (*topics, lead, abstract)
    ):
        raise WenmaiError(tr("“lead”, “abstract” and each of “topics” must be text or null."))
    return topics, lead, abstract


def _check_summary(
    topics: Sequence[str | None], lead: str | None, abstract: str | None, size: int
) -> None:
    if len(topics) != size:
        raise WenmaiError(
            tr(
                "There are {count} topic sentences for {size} paragraphs.",
                count=len(topics),
                size=size,
            )
        )
    _check_text(lead or "", tr("Lead"), MAX_SUMMARY_LENGTH)
    # A suggested abstract can hold every topic sentence, and its export must import again.
    longest = max(MAX_SUMMARY_LENGTH, sum(len(topic or "") for topic in topics))
    _check_text(abstract or "", tr("Abstract"), longest)
    for number, topic in enumerate(topics, 1):
        place = tr("Topic sentence {number}", number=number)
        _check_text(topic or "", place, MAX_PARAGRAPH_LENGTH)


def _written_or(written: str | None, suggested: str) -> str:
    return suggested if written is None else written


def _check_text(text: str, place: Message, limit: int) -> None:
    if len(text) > limit:
        raise WenmaiError(tr("It is over {limit:,} characters.", limit=limit)).at(place)
    check_characters(text, place)
