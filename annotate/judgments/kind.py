"""Judgments as a `Kind` of item. Only `load`, which workers call, imports torch."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from statistics import fmean
from typing import Any, ClassVar

from annotate.config import environment as env
from annotate.formats import jsonl
from annotate.formats.files import Refusal, Source, read_source
from annotate.formats.judgments import bio
from annotate.formats.judgments.judgment import Judgment
from annotate.formats.names import UniqueNames
from annotate.formats.readers import judgment_readers
from annotate.judgments import labels as head_labels
from annotate.judgments import schemas
from annotate.judgments.documents import is_named, to_document, to_judgment
from annotate.judgments.text_changes import JudgmentText
from annotate.projects.documents import Document, Files, Json, Writer
from annotate.projects.kinds import UNLABELLED, Demo, Facts, Kind, Option, Predictor, register
from inference import STARTER_TAGGER
from inference.errors import WenmaiError
from inference.schemes import HEADS

CONTEXT = 8  # characters shown on each side of a head


def write_files(
    suffix: str, write: Callable[[Json], bytes], documents: Iterable[Document]
) -> Files:
    """One file for each that was imported."""
    names = UniqueNames()
    judgments = _named_apart(map(to_judgment, documents))
    for stem, group in groupby(judgments, key=lambda judgment: judgment.stem):
        sentences = (write(fields) for judgment in group for fields in judgment.to_fields())
        yield names.take(stem, suffix), sentences


def _named_apart(judgments: Iterable[Judgment]) -> Iterator[Judgment]:
    """Two whole judgments from files of one name would otherwise read back as one."""
    names, current = UniqueNames(), dict[str, str]()
    for judgment in judgments:
        if judgment.text and judgment.part == 1:
            current[judgment.document] = names.take(judgment.document, "")
        yield replace(judgment, document=current.get(judgment.document, judgment.document))


@register
class Judgments(Kind):
    name = "judgments"
    default_scheme = HEADS
    label_name = "pattern"
    learner = "annotate.judgments.learning"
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
        return {
            "jsonl": partial(write_files, ".jsonl", jsonl.write),
            "bio": partial(write_files, ".bio", bio.write),
        }

    def read(self, source: Source) -> Iterator[Document | Refusal]:
        for judgment in read_source(source, judgment_readers()):
            yield judgment if isinstance(judgment, Refusal) else to_document(judgment)

    def outline(self, document: Document) -> tuple[str, list[str]]:
        return document.title, [sentence["text"] for sentence in document.content["sentences"]]

    def clean(self, content: Json, labels: Any, *, complete: bool) -> Json:
        if complete and not content["sentences"]:
            raise WenmaiError(
                "No passage of this judgment is chosen yet. Add one first.",
                "这篇文书还没有选定任何段落，请先加入要标注的文字。",
            )
        return head_labels.clean(content, labels, complete=complete)

    def facts(self, labels: Json) -> Facts:
        return {
            (number, *unit["head"]): {"pattern": unit.get("pattern", UNLABELLED)}
            for number, sentence in enumerate(labels["sentences"])
            for unit in sentence["units"]
            if unit["head"]
        }

    def name_span(self, content: Json, span: tuple[int, ...]) -> str:
        number, start, end = span
        text = content["sentences"][number]["text"]
        return f"{text[:start][-CONTEXT:]}【{text[start:end]}】{text[end:][:CONTEXT]}"

    def confidence(self, result: Json) -> float:
        units = [unit for row in result["sentences"] for unit in row["split"]["units"]]
        return fmean([unit["confidence"] for unit in units] or [1.0])

    def origin(self, document: Document) -> str | None:
        content = document.content
        is_known = content["text"] or is_named(content["document"], document.source)
        return content["document"] if is_known else None

    def start_from(self, content: Json, result: Json | None) -> Json:
        return head_labels.start_from(content, result, split_units=self.options["split_units"])

    @property
    def text(self) -> JudgmentText:
        return JudgmentText()

    def starter(self) -> Path:
        return env.folder("WENMAI_STARTER_TAGGER", STARTER_TAGGER)

    def load(self, model: Path) -> Predictor:
        from annotate.judgments.predictor import HeadPredictor

        return HeadPredictor(model)
