"""What a change of the scheme does to a tree, and to its exports."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from annotate.articles import relabelling, writing
from annotate.articles.documents import is_segmented, to_article, to_labels
from annotate.formats.article import Article
from annotate.formats.mcdtb import reader, writer
from annotate.formats.mcdtb.functions import derive_functions
from annotate.formats.rs3.structure import is_rs3
from annotate.messages import tr
from annotate.projects.documents import Document, Json
from annotate.projects.relabelling import Relabelling
from annotate.projects.rules import Counts, SchemeRules
from inference.discourse.trees.tree import Node, Span, by_span
from inference.schemes import Scheme

NUCLEARITY = tr("Nodes that get another nuclearity")
SPLIT = tr("Lists that are split into pairs")
JOINED = tr("Lists that are whole again")
FUNCTIONS = tr("“Function” values that change in MCDTB exports of finished texts")
SUMMARIES = tr("Finished texts whose suggested lead or abstract changes")


class TreeSchemes(SchemeRules):
    def relabel(self, data: Any, change: Relabelling) -> Any:
        return relabelling.relabel(data, change)

    def map_labels(self, document: Document, change: Relabelling) -> Json:
        """Its summaries, and the functions that a person chose, stay as they are."""
        before = to_labels(document.content, document.labels, self.kind.scheme)
        labels, paragraphs = super().map_labels(document, change), document.content["paragraphs"]
        if before.segments:
            return labels
        labels["suggested"] = asdict(before.suggest(paragraphs))
        if before.functions:
            derived = derive_functions(list(_nodes(labels).values()), len(paragraphs))
            kept = (one._replace(derived=derived[one.span]) for one in before.overruled)
            labels["functions"] = [one.to_dict() for one in kept]
        return labels

    def count_relabelled(self, before: Json, after: Json) -> Counter[str]:
        new = _nodes(after)
        return Counter(one.relation for span, one in _nodes(before).items() if new.get(span) != one)

    def side_effects(self, before: Json, after: Json) -> Counts:
        new = _nodes(after)
        pairs = [(node, new[span]) for span, node in _nodes(before).items() if span in new]
        yield NUCLEARITY, sum(was.center != now.center for was, now in pairs)
        yield SPLIT, sum(len(was.children) > len(now.children) for was, now in pairs)
        yield JOINED, sum(len(was.children) < len(now.children) for was, now in pairs)

    def export_effects(self, document: Document, labels: Json, scheme: Scheme) -> Counts:
        if not is_segmented(self.kind.options):
            yield from _on_files(document, self.kind.scheme, labels, scheme)


def _on_files(document: Document, old: Scheme, labels: Json, new: Scheme) -> Counts:
    """Of a finished tree of paragraphs."""
    before, after = to_article(document, old), to_article(replace(document, labels=labels), new)
    assert before.labels
    assert after.labels
    if not any(writing.obstacle("mcdtb", one, is_segmented=False) for one in (old, new)):
        was, now = _functions(before), _functions(after)
        yield FUNCTIONS, sum(was[key] != now[key] for key in was.keys() & now.keys())
    paragraphs = before.paragraphs
    yield SUMMARIES, before.labels.summarise(paragraphs) != after.labels.summarise(paragraphs)


def _nodes(tree: Json) -> Mapping[Span, Node]:
    return by_span(map(Node.from_dict, tree["nodes"]))


def _functions(article: Article) -> Mapping[Any, str | None]:
    """An imported file keeps its own values, until the nodes that they depend on change."""
    assert article.labels
    if not article.original or is_rs3(article.original):
        return article.labels.all_functions()
    root = reader.parse(writer.write(article).decode())
    return {(one.tag, one.get("ID")): one.get("Function") for one in root.iter("P", "R")}
