"""Articles as a `Kind` of item. Only `load`, which workers call, imports torch."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any, ClassVar, cast

from annotate.articles import effects, relabelling, schemas, setups, summaries, writing
from annotate.articles.cases import NodeCases
from annotate.articles.documents import to_document, to_labels
from annotate.articles.text_changes import ArticleText
from annotate.config import environment as env
from annotate.formats import rs3
from annotate.formats.article import segment_fields
from annotate.formats.files import Refusal, Source, read_source
from annotate.formats.readers import article_readers
from annotate.messages import tr
from annotate.projects.documents import Document, Json, Writer
from annotate.projects.kinds import (
    Counts,
    Demo,
    Facts,
    Kind,
    Option,
    Predictor,
    Setup,
    Starter,
    register,
)
from annotate.projects.relabelling import Relabelling
from inference import STARTER_CLAUSE_PARSER, STARTER_PAPER_PARSER, STARTER_PARSER
from inference.discourse.trees.pins import holding, read_pins
from inference.discourse.trees.segments import UNITS, Segment, Unit, by_rule, place
from inference.discourse.trees.tree import Node, binarise, show
from inference.errors import Message, TreeError
from inference.messages import joined
from inference.schemes import GCDT, MCDTB, Scheme

QUOTED = 8  # characters from each end of a span, to name it by


@register
class Articles(Kind):
    name = "articles"
    default_scheme = MCDTB
    other_schemes = (GCDT,)
    reserved_keys = "123/"  # in the dialog: the model's best, and the search
    label_name = "relation"
    learner = "annotate.articles.learning"
    model_kind = "parser"
    twins = rs3.TWINS
    unfinished_formats = writing.HOLD_FORESTS
    suggestion_names = summaries.NAMES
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

    def __init__(self, scheme: Json | None = None, options: Json | None = None) -> None:
        super().__init__(scheme, options)
        if self.is_segmented:
            self.recipes = ("fast",)

    @property
    def unit(self) -> Unit:
        return cast(Unit, self.options["unit"])

    @property
    def is_segmented(self) -> bool:
        return self.unit != "paragraph"

    @property
    def usual_scheme(self) -> Scheme:
        return GCDT if self.is_segmented else MCDTB

    @property
    def writers(self) -> Mapping[str, Writer]:
        return {name: partial(writing.write, name, self.scheme) for name in writing.FORMATS}

    def obstacle(self, format: str) -> Message | None:
        return writing.obstacle(format, self.scheme, is_segmented=self.is_segmented)

    def losses(self, format: str, document: Document) -> Sequence[Message]:
        return writing.losses(format, self.scheme, document)

    def setup_for(self, sources: Iterable[Source], *, chosen: Json, is_new: bool) -> Setup | None:
        demands = setups.demands_of(sources)
        # With MCDTB's relations, they are a project of paragraphs' own export.
        keeps_unit = self.is_segmented or "unit" in chosen or (demands.are_mcdtb and not is_new)
        options = {"unit": "clause"} if demands.is_segmented and not keeps_unit else {}
        scheme = setups.scheme_for(demands, self.scheme)
        changes = [setups.TAKES_CLAUSES] if options else []
        if scheme and scheme != self.scheme:
            changes.append(setups.describe_scheme(scheme))
        kept = GCDT if options and self.scheme == MCDTB else self.scheme
        return Setup(options, scheme or kept, joined(*changes)) if changes else None

    def read(self, source: Source) -> Iterator[Document | Refusal]:
        for article in read_source(source, article_readers(scheme=self.scheme, unit=self.unit)):
            yield article if isinstance(article, Refusal) else to_document(article)

    def outline(self, document: Document) -> tuple[str, list[str]]:
        content = document.content
        heading = "\n".join(filter(None, (content["title"], content["dateline"])))
        return heading, content["paragraphs"]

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
        keys = ("segments", "nodes", "topics", "lead", "abstract")
        return all(first.get(key) == second.get(key) for key in keys)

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
        """A paragraph's end is nobody's decision."""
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
    def cases(self) -> NodeCases:
        return NodeCases(self.scheme)

    def relabel(self, data: Any, change: Relabelling) -> Any:
        return relabelling.relabel(data, change)

    def count_relabelled(self, before: Json, after: Json) -> Mapping[str, int]:
        return effects.count_relabelled(before, after)

    def side_effects(self, before: Json, after: Json) -> Counts:
        return effects.on_nodes(before, after)

    def export_effects(self, document: Document, labels: Json, scheme: Scheme) -> Counts:
        return () if self.is_segmented else effects.on_files(document, self.scheme, labels, scheme)

    def confidence(self, result: Json) -> float:
        """The first node is the root, which is always sure."""
        return fmean([node["confidence"] for node in result["nodes"][1:]] or [1.0])

    def as_result(self, labels: Json) -> Json:
        return {key: labels[key] for key in ("segments", "nodes") if key in labels}

    def start_from(self, content: Json, result: Json | None) -> Json:
        """Below the paragraph, a result without segments is of no use: its spans count others."""
        if self.is_segmented and "segments" not in (result or {}):
            own = content.get("segments")
            ruled = (
                {"segments": own}
                if own
                else segment_fields(by_rule(content["paragraphs"], self.unit))
            )
            result = ruled | {"nodes": []}
        return to_labels(content, result or {"nodes": []}).to_dict()

    def suggest(self, content: Json, labels: Json) -> Json | None:
        if self.is_segmented:
            return None
        return asdict(to_labels(content, labels, self.scheme).suggest(content["paragraphs"]))

    def count_suggestions(self, format: str, document: Document) -> Mapping[str, Mapping[str, int]]:
        content, labels = document.content, document.labels
        if self.is_segmented or format not in writing.HOLD_SUMMARIES or not labels:
            return {}
        parsed = to_labels(content, labels, self.scheme)
        return summaries.count(labels.get("confirmed"), parsed, content["paragraphs"])

    @property
    def text(self) -> ArticleText:
        return ArticleText(self.scheme)

    def starter(self) -> Path:
        of_paragraphs, of_clauses, _ = self.all_starters()
        return of_clauses if self.is_segmented else of_paragraphs

    def other_starters(self) -> Mapping[str, Starter]:
        title = tr("BD-PN as published, with two pointer networks, for paragraphs")
        paper = Starter(self.all_starters()[2], title, {"unit": "paragraph"})
        return {} if self.is_segmented else {"paper": paper}

    def all_starters(self) -> list[Path]:
        return [
            env.folder("WENMAI_STARTER_PARSER", STARTER_PARSER),
            env.folder("WENMAI_STARTER_CLAUSE_PARSER", STARTER_CLAUSE_PARSER),
            env.folder("WENMAI_STARTER_PAPER_PARSER", STARTER_PAPER_PARSER),
        ]

    def load(self, model: Path) -> Predictor:
        from annotate.articles.predictor import TreePredictor

        return TreePredictor(model, self.scheme, self.unit)
