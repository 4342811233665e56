"""Other systems' trees: weighed with the parser's scores, and asked of a language model."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from annotate.articles.documents import to_labels, to_result
from annotate.articles.questions import Answered, instructions, parts_of
from annotate.projects.documents import Json
from annotate.projects.opinions import Local, Opinion, OpinionRules, Question
from inference.discourse.decoding.building import build
from inference.discourse.decoding.opinions import TreeOpinion, WeighedScoring, evidence
from inference.discourse.decoding.scoring import Scoring
from inference.discourse.trees.segments import leaf_texts
from inference.discourse.trees.tree import Node
from inference.folders.scorings import read_scoring
from inference.schemes import Scheme
from inference.trust import Evidence


def weighed(
    content: Json, model: Scoring, opinions: Sequence[Opinion], scheme: Scheme
) -> WeighedScoring:
    """An opinion's result may have "paragraphs" of its own, which its leaves then count."""
    trees = []
    for source, result, trust in opinions:
        paragraphs = (content | result)["paragraphs"]
        labels = to_labels({"paragraphs": paragraphs}, result, scheme)
        leaves = leaf_texts(paragraphs, labels.segments)
        trees.append(TreeOpinion(source, leaves, labels.nodes, trust))
    return WeighedScoring(model, content["paragraphs"], trees, scheme)


class TreeOpinions(OpinionRules):
    def __init__(self, scheme: Scheme, *, is_segmented: bool) -> None:
        self.scheme, self._is_segmented = scheme, is_segmented

    def weigh(self, content: Json, local: Local, opinions: Sequence[Opinion]) -> Json:
        result, scoring, _ = local
        if not scoring:  # an early release stored none
            return result
        both = weighed(content, read_scoring(scoring), opinions, self.scheme)
        sources = [*(opinion.result for opinion in opinions), result]
        return to_result(*build(both), both.segments) | first_suggestions(sources)

    def evidence(self, content: Json, local: Local, opinion: Opinion, right: Json) -> Evidence:
        if not (scoring := local.scoring):
            return {}
        model, labels = read_scoring(scoring), to_labels(content, right, self.scheme)
        if labels.segments:
            model = model.carried_to(labels.segments, content["paragraphs"])
        return evidence(weighed(content, model, [opinion], self.scheme), labels.nodes)

    def instructions(self, used: Mapping[str, int]) -> str:
        return instructions(self.scheme, used, has_summaries=not self._is_segmented)

    def labels_used(self, labels: Json) -> Iterable[str]:
        return (node["relation"] for node in labels["nodes"])

    def examples(self, content: Json, labels: Json) -> Iterator[tuple[Json, Json]]:
        tree = to_labels(content, labels, self.scheme)
        return ((part.question(), part.answer(tree)) for part in parts_of(content, tree))

    def questions(self, content: Json, local: Json) -> list[Question]:
        parts = parts_of(content, to_labels(content, local, self.scheme))
        return [Question(part.question(), part.read) for part in parts]

    def join(self, content: Json, local: Json, answers: Sequence[Answered | None]) -> Json:
        """A part that was dropped keeps no node, and so neither do the nodes above it."""
        nodes, topics, whole = list[Node](), dict[int, str](), Json()
        for answer in filter(None, answers):
            nodes, topics, whole = (
                nodes + answer.nodes,
                topics | answer.topics,
                whole | answer.whole,
            )
        kept = {}
        for node in nodes:  # children come first
            if all(first == last or (first, last) in kept for first, last in node.children):
                kept[node.span] = node
        return replace(
            to_labels(content, {"nodes": [], "segments": local.get("segments")}, self.scheme),
            nodes=list(kept.values()),
            topics=[topics.get(at + 1) for at in range(len(content["paragraphs"]))],
            **whole,
        ).to_dict()


def first_suggestions(results: Iterable[Json]) -> Json:
    """Each topic sentence, the lead and the abstract, from the first result that suggests it."""
    if not (given := [one["suggested"] for one in results if one.get("suggested")]):
        return {}

    def first(texts: Iterable[str | None]) -> str | None:
        return next(filter(None, texts), None)

    topics = map(first, zip(*(one["topics"] for one in given), strict=True))
    whole = {key: first(one.get(key) for one in given) for key in ("lead", "abstract")}
    return {"suggested": {"topics": list(topics), **whole}}
