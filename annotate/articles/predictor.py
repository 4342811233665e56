"""A parser, as the workflow calls it."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from annotate.articles.documents import to_result, to_text
from annotate.formats.article import Suggested
from annotate.formats.article_records import to_article
from annotate.formats.record import Record
from annotate.learning.storage import EncodingCache
from annotate.projects.documents import Json
from annotate.projects.rules import Predicted
from inference import load_parser
from inference.discourse.decoding.building import build
from inference.discourse.trees.segments import Unit
from inference.discourse.trees.tree import Text
from inference.progress import Progress
from inference.schemes import Scheme


class TreePredictor:
    def __init__(self, model: Path, scheme: Scheme, unit: Unit = "paragraph") -> None:
        self._parser, self._scheme = load_parser(model, unit=unit), scheme

    def predict(self, contents: Sequence[Json], *, progress: Progress) -> list[Predicted]:
        texts = [to_text(content) for content in contents]
        scorings = self._parser.score_all(texts, cache=EncodingCache(), progress=progress)
        predicted = []
        for text, scoring in zip(texts, scorings, strict=True):
            result = to_result(*build(scoring, onto=self._scheme), scoring.segments)
            if topics := self._parser.suggest_topics(text):
                result["suggested"] = asdict(Suggested(topics))
            predicted.append(Predicted(result, scoring.to_bytes()))
        return predicted

    def label(self, record: Record, *, progress: Progress) -> Json:
        [article] = to_article(
            record, with_labels=False, scheme=self._scheme, unit=self._parser.unit
        )
        text = Text(article.title, article.paragraphs)
        [scoring] = self._parser.score_all([text], progress=progress)
        result = to_result(*build(scoring, onto=self._scheme), scoring.segments)
        return {"title": article.title, "paragraphs": list(article.paragraphs), **result}

    def has_seen(self, content: Json) -> bool:
        return self._parser.has_seen(to_text(content))
