"""Articles as a `Kind` of item."""

from collections import Counter
from dataclasses import asdict
from pathlib import Path
from statistics import fmean
from typing import Any, ClassVar

from annotate.articles import schemas, summaries
from annotate.articles.cases import NodeCases
from annotate.articles.corrections.rules import ArticleText
from annotate.articles.documents import is_segmented, to_labels
from annotate.articles.files import ArticleFiles
from annotate.articles.opinions import TreeOpinions, first_suggestions
from annotate.articles.schemes import TreeSchemes
from annotate.articles.starters import Parsers
from annotate.formats.article import Labels, segment_fields
from annotate.formats.mcdtb.functions import Overrule, has_functions
from annotate.messages import tr
from annotate.projects.documents import Json
from annotate.projects.kinds import Decision, Demo, Kind, Option, register
from annotate.projects.rules import Facts
from inference.discourse.config import unit_of
from inference.discourse.trees.pins import holding, read_pins
from inference.discourse.trees.segments import UNITS, Segment, Unit, by_rule, place
from inference.discourse.trees.tree import Node, binarise, show
from inference.errors import TreeError
from inference.schemes import GCDT, MCDTB, Scheme

QUOTED = 8  # characters from each end of a span, to name it by


@register
class Articles(Kind):
    name = "articles"
    default_scheme = MCDTB
    other_schemes = (GCDT,)
    reserved_keys = "123/"  # in the dialog: the model's best, and the search
    label_name = "relation"
    demo = Demo("示例文章（虚构） Demo articles (fictional)", Path(__file__).parent / "demo")
    further_demos = (
        Demo(
            "小句示例（虚构） Demo clause trees (fictional)",
            Path(__file__).parent / "demo_clauses",
            {"unit": "clause"},
        ),
    )
    schemas: ClassVar = {
        "content": schemas.ArticleSerializer,
        "labels": schemas.TreeLabelsSerializer,
        "suggestions": schemas.SummarySerializer,
        "result": schemas.PredictedTreeSerializer,
    }
    known_options: ClassVar = {
        "unit": Option(
            "paragraph",
            "What the leaves of an article's tree are. It is fixed once the project has items.",
            UNITS,
            fixed=tr("The unit cannot change once the project has texts. Make a new project."),
        )
    }

    @property
    def unit(self) -> Unit:
        return unit_of(self.options)

    @property
    def is_segmented(self) -> bool:
        return is_segmented(self.options)

    @property
    def usual_scheme(self) -> Scheme:
        return GCDT if self.is_segmented else MCDTB

    def clean(self, content: Json, labels: Any, *, complete: bool) -> Json:
        parsed = to_labels(content, labels, self.scheme)
        if self.is_segmented and not parsed.segments:
            raise TreeError(
                tr("The tree needs “segments”: this project's leaves are not paragraphs.")
            )
        if parsed.segments and not self.is_segmented:
            raise TreeError(
                tr("The tree has “segments”, but this project's leaves are paragraphs.")
            )
        parsed.check(len(content["paragraphs"]), complete=complete)
        confirmed = summaries.holding(labels.get("confirmed"), parsed, content["paragraphs"])
        if labels.get("pins") is None:
            return parsed.to_dict() | confirmed
        pins = holding(read_pins(labels["pins"], scheme=self.scheme), parsed.nodes)
        return parsed.to_dict() | confirmed | {"pins": [pin.to_dict() for pin in pins]}

    def agree(self, first: Json, second: Json) -> bool:
        if any(first.get(key) != second.get(key) for key in ("segments", "nodes")):
            return False
        return summaries.agree(first, second) and self._overruled(first) == self._overruled(second)

    def _overruled(self, labels: Json) -> list[Overrule]:
        return self._of_paragraphs(labels).overruled if labels.get("functions") else []

    def _of_paragraphs(self, labels: Json) -> Labels:
        return Labels.from_dict(labels, len(labels["topics"]), scheme=self.scheme)

    def compare_layers(self, first: Json, second: Json) -> dict[str, tuple[int, int]]:
        """Topic sentences by their characters, and MCDTB's functions by span."""
        if self.is_segmented:
            return {}
        pairs = zip(summaries.stated(first)[:-2], summaries.stated(second), strict=False)
        counts = [summaries.overlap(ours, theirs) for ours, theirs in pairs if ours and theirs]
        layers = {"topic": (sum(one[0] for one in counts), sum(one[1] for one in counts))}
        if has_functions(self.scheme):
            ours, theirs = (self._of_paragraphs(one).all_functions() for one in (first, second))
            layers["function"] = 2 * len(ours.items() & theirs.items()), len(ours) + len(theirs)
        return layers

    def facts(self, labels: Json) -> Facts:
        nodes = binarise(map(Node.from_dict, labels["nodes"]))
        segments = [Segment(**one) for one in labels.get("segments", ())]
        return {
            place(node.span, segments) if segments else node.span: {
                "nuclearity": str(node.center),
                "relation": node.relation,
            }
            for node in nodes
        }

    def cuts(self, labels: Json) -> set[tuple[int, ...]] | None:
        """Paragraph breaks are given, so they do not count as cuts."""
        if "segments" not in labels:
            return None
        return {(one["paragraph"], one["start"]) for one in labels["segments"] if one["start"]}

    def name_span(self, content: Json, span: tuple[int, ...]) -> str:
        if not self.is_segmented:
            return show((span[0], span[1]))
        first, start, last, end = span
        *before, final = content["paragraphs"][first - 1 : last]
        text = "".join([*before, final[:end]])[start:].strip()
        return text if len(text) <= 2 * QUOTED else f"{text[:QUOTED]}…{text[-QUOTED:]}"

    def count_labels(self, labels: Json) -> dict[str, int]:
        return Counter(node["relation"] for node in labels["nodes"])

    @property
    def files(self) -> ArticleFiles:
        return ArticleFiles(self)

    @property
    def schemes(self) -> TreeSchemes:
        return TreeSchemes(self)

    @property
    def models(self) -> Parsers:
        return Parsers(self)

    @property
    def cases(self) -> NodeCases:
        return NodeCases(self.scheme)

    @property
    def opinions(self) -> TreeOpinions:
        return TreeOpinions(self.scheme, is_segmented=self.is_segmented)

    def confidence(self, result: Json) -> float:
        """The first node is the root, which is always sure."""
        return fmean([node.get("confidence", 1.0) for node in result["nodes"][1:]] or [1.0])

    def decisions(self, result: Json) -> list[Decision]:
        return [
            Decision(
                {one["relation"]: one["confidence"] for one in node.get("ranking", ())},
                bool(node.get("disagreement")),
            )
            for node in result["nodes"]
        ]

    def as_result(self, labels: Json) -> Json:
        """Its topic sentences, lead and abstract become suggestions."""
        texts = [*labels.get("topics", ()), labels.get("lead"), labels.get("abstract")]
        suggested = first_suggestions([{"suggested": any(texts) and labels}, labels])
        return {key: labels[key] for key in ("segments", "nodes") if key in labels} | suggested

    def start_from(self, content: Json, result: Json | None) -> Json:
        """Below the paragraph, a result without segments is of no use: its spans count others."""
        if self.is_segmented and "segments" not in (result or {}):
            imported = content.get("segments")
            ruled = (
                {"segments": imported}
                if imported
                else segment_fields(by_rule(content["paragraphs"], self.unit))
            )
            result = ruled | {"nodes": []}
        return to_labels(content, result or {"nodes": []}, scheme=self.scheme).to_dict()

    def suggest(self, content: Json, labels: Json) -> Json | None:
        if self.is_segmented:
            return None
        return asdict(to_labels(content, labels, self.scheme).suggest(content["paragraphs"]))

    @property
    def text(self) -> ArticleText:
        return ArticleText(self.scheme)
