"""Judgments as a `Kind` of item. Only `load`, which workers call, imports torch."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from statistics import fmean
from typing import Any, ClassVar

from annotate.config import environment as env
from annotate.formats.files import Refusal, Source, read_source
from annotate.formats.judgments import bio
from annotate.formats.readers import judgment_readers
from annotate.judgments import labels as head_labels
from annotate.judgments import pasting, schemas
from annotate.judgments.cases import HeadCases
from annotate.judgments.documents import is_named, to_document
from annotate.judgments.text_changes import JudgmentText
from annotate.judgments.writers import WRITERS
from annotate.messages import tr
from annotate.projects.documents import Document, Json, Writer
from annotate.projects.kinds import (
    UNLABELLED,
    Demo,
    Facts,
    Kind,
    Option,
    Predictor,
    Starter,
    register,
)
from inference import STARTER_GENERAL_TAGGER, STARTER_TAGGER
from inference.errors import SchemeError
from inference.schemes import HEADS, Scheme

CONTEXT = 8  # characters shown on each side of a head


@register
class Judgments(Kind):
    name = "judgments"
    default_scheme = HEADS
    label_name = "pattern"
    reserved_keys = "adpsmnw12345[]?/;"
    has_passages = True
    learner = "annotate.judgments.learning"
    model_kind = "tagger"
    demo = Demo("示例文书（虚构） Demo judgments (fictional)", Path(__file__).parent / "demo")
    schemas: ClassVar = {
        "content": schemas.JudgmentSerializer,
        "labels": schemas.HeadLabelsSerializer,
        "result": schemas.TaggedJudgmentSerializer,
    }
    # A prediction holds both readings, so a change needs no new one.
    known_options: ClassVar = {
        "split_units": Option(
            True, "Cut judgments' sentences into units. If off, each is one unit."
        )
    }

    @property
    def writers(self) -> Mapping[str, Writer]:
        return WRITERS

    def read(self, source: Source) -> Iterator[Document | Refusal]:
        for judgment in read_source(source, judgment_readers(scheme=self.scheme)):
            yield judgment if isinstance(judgment, Refusal) else to_document(judgment)

    def outline(self, document: Document) -> tuple[str, list[str]]:
        return document.title, head_labels.texts_of(document.content)

    def wording(self, document: Document) -> str:
        return document.content["text"] or super().wording(document)

    def clean(self, content: Json, labels: Any, *, complete: bool) -> Json:
        return head_labels.clean(content, labels, complete=complete, scheme=self.scheme)

    def check_edit(self, content: Json, labels: Json, earlier: Iterable[Json]) -> None:
        head_labels.check_words(content, labels, earlier, scheme=self.scheme)

    def facts(self, labels: Json) -> Facts:
        return {
            (number, *unit["head"]): {"pattern": unit.get("pattern", UNLABELLED)}
            for number, sentence in enumerate(labels["sentences"])
            for unit in sentence["units"]
            if unit["head"]
        }

    @property
    def cases(self) -> HeadCases:
        return HeadCases(self.scheme)

    def check_scheme(self, scheme: Scheme) -> None:
        """A pattern's name is part of a BIO tag, which is read without regard to case."""
        taken = {bio.NO_PATTERN.lower(), UNLABELLED}
        for name in scheme.names:
            if name.lower() in taken or not bio.TAG.fullmatch(f" B-{name}"):
                raise SchemeError(
                    tr(
                        "“{name}” cannot name a pattern. A name is one word of at most 40 "
                        "characters, is not “head” or “none”, and differs from the others by more "
                        "than case.",
                        name=name,
                    )
                )
            taken.add(name.lower())

    def name_span(self, content: Json, span: tuple[int, ...]) -> str:
        number, start, end = span
        text = content["sentences"][number]["text"]
        return f"{text[:start][-CONTEXT:]}【{text[start:end]}】{text[end:][:CONTEXT]}"

    def confidence(self, result: Json) -> float:
        units = [unit for row in result["sentences"] for unit in row["split"]["units"]]
        return fmean([unit["confidence"] for unit in units if "confidence" in unit] or [1.0])

    def origin(self, document: Document) -> str | None:
        content = document.content
        is_known = content["text"] or is_named(content["document"], document.source)
        return content["document"] if is_known and not pasting.stands_alone(content) else None

    def start_from(self, content: Json, result: Json | None) -> Json:
        splits = bool(self.options["split_units"])
        return head_labels.start_from(content, result, split_units=splits)

    @property
    def text(self) -> JudgmentText:
        return JudgmentText(split_units=bool(self.options["split_units"]))

    def as_result(self, labels: Json) -> Json:
        return head_labels.as_result(labels)

    def starter(self) -> Path:
        return env.folder("WENMAI_STARTER_TAGGER", STARTER_TAGGER)

    def other_starters(self) -> Mapping[str, Starter]:
        folder = env.folder("WENMAI_STARTER_GENERAL_TAGGER", STARTER_GENERAL_TAGGER)
        if not folder.is_dir():
            return {}
        title = tr("General text, with one head a sentence")
        return {"general": Starter(folder, title, {"split_units": False})}

    def load(self, model: Path) -> Predictor:
        from annotate.judgments.predictor import HeadPredictor

        return HeadPredictor(model, self.scheme)
