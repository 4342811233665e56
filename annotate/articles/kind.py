"""Articles as a `Kind` of item. Only `load`, which workers call, imports torch."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import asdict
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

from rest_framework.serializers import Serializer

from annotate.articles import schemas
from annotate.articles.documents import (
    to_article,
    to_document,
    to_labels,
)
from annotate.formats import jsonl, rs3
from annotate.formats.article import Article
from annotate.formats.article_records import to_fields
from annotate.formats.files import Refusal, Source, read_source
from annotate.formats.mcdtb import writer as mcdtb
from annotate.formats.names import UniqueNames
from annotate.formats.readers import article_readers
from annotate.projects.kinds import Document, Facts, Files, Json, Predictor, Writer
from inference.discourse.pins import holding, read_pins
from inference.discourse.tree import Node, binarise, show


def write_each(
    suffix: str, write: Callable[[Article], bytes], documents: Iterable[Document]
) -> Files:
    names = UniqueNames()
    for document in documents:
        yield names.take(document.stem, suffix), [write(to_article(document))]


def write_jsonl(documents: Iterable[Document]) -> Files:
    lines = (jsonl.write(to_fields(to_article(document))) for document in documents)
    yield "articles.jsonl", lines


class Articles:
    def __init__(self) -> None:
        self.writers: Mapping[str, Writer] = {
            "mcdtb": partial(write_each, ".xml", mcdtb.write),
            "rs3": partial(write_each, ".rs3", rs3.write),
            "jsonl": write_jsonl,
        }
        self.schemas: Mapping[str, type[Serializer[Any]]] = {
            "content": schemas.ArticleSerializer,
            "labels": schemas.TreeLabelsSerializer,
            "suggestions": schemas.SummarySerializer,
            "result": schemas.ParseSerializer,
        }

    def read(self, source: Source) -> Iterator[Document | Refusal]:
        for article in read_source(source, article_readers()):
            yield article if isinstance(article, Refusal) else to_document(article)

    def outline(self, document: Document) -> tuple[str, list[str]]:
        content = document.content
        heading = "\n".join(filter(None, (content["title"], content["dateline"])))
        return heading, content["paragraphs"]

    def clean(self, content: Json, labels: Any, *, complete: bool) -> Json:
        parsed = to_labels(content, labels)
        parsed.check(len(content["paragraphs"]), complete=complete)
        if labels.get("pins") is None:
            return parsed.to_dict()
        pins = holding(read_pins(labels["pins"]), parsed.nodes)
        return parsed.to_dict() | {"pins": [pin.to_dict() for pin in pins]}

    def agree(self, first: Json, second: Json) -> bool:
        return all(first[key] == second[key] for key in ("nodes", "topics", "lead", "abstract"))

    def facts(self, labels: Json) -> Facts:
        nodes = binarise(map(Node.from_dict, labels["nodes"]))
        return {n.span: {"nuclearity": str(n.center), "relation": n.relation} for n in nodes}

    def name_span(self, content: Json, span: tuple[int, ...]) -> str:
        return show((span[0], span[1]))

    def count_labels(self, labels: Json) -> dict[str, int]:
        return Counter(node["relation"] for node in labels["nodes"])

    def confidence(self, result: Json) -> float:
        """The first node is the root, which is always sure."""
        return fmean([node["confidence"] for node in result["nodes"][1:]] or [1.0])

    def origin(self, document: Document) -> None:
        return None

    def start_from(self, content: Json, result: Json | None, *, split_units: bool) -> Json:
        return to_labels(content, result or {"nodes": []}).to_dict()

    def suggest(self, content: Json, labels: Json) -> Json:
        return asdict(to_labels(content, labels).suggest(content["paragraphs"]))

    def load(self, model: Path) -> Predictor:
        from annotate.articles.predictor import TreePredictor

        return TreePredictor(model)
