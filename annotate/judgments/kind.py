"""Judgments as a `Kind` of item."""

from collections.abc import Iterable
from pathlib import Path
from statistics import fmean
from typing import Any, ClassVar

from annotate.formats.judgments import bio
from annotate.judgments import labels as head_labels
from annotate.judgments import schemas
from annotate.judgments.cases import HeadCases
from annotate.judgments.corrections.rules import JudgmentText
from annotate.judgments.files import JudgmentFiles
from annotate.judgments.starters import Taggers
from annotate.messages import tr
from annotate.projects.documents import Json
from annotate.projects.kinds import UNLABELLED, Demo, Kind, Option, register
from annotate.projects.rules import Facts, SchemeRules
from inference.errors import SchemeError
from inference.schemes import HEADS, Scheme

CONTEXT = 8  # characters shown on each side of a head


class PatternSchemes(SchemeRules):
    def check(self, scheme: Scheme) -> None:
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


@register
class Judgments(Kind):
    name = "judgments"
    default_scheme = HEADS
    label_name = "pattern"
    reserved_keys = "adpsmnw12345[]?/;"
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
    def files(self) -> JudgmentFiles:
        return JudgmentFiles(self)

    @property
    def schemes(self) -> PatternSchemes:
        return PatternSchemes(self)

    @property
    def models(self) -> Taggers:
        return Taggers(self)

    @property
    def cases(self) -> HeadCases:
        return HeadCases(self.scheme)

    def name_span(self, content: Json, span: tuple[int, ...]) -> str:
        number, start, end = span
        text = content["sentences"][number]["text"]
        return f"{text[:start][-CONTEXT:]}【{text[start:end]}】{text[end:][:CONTEXT]}"

    def confidence(self, result: Json) -> float:
        units = [unit for row in result["sentences"] for unit in row["split"]["units"]]
        return fmean([unit["confidence"] for unit in units if "confidence" in unit] or [1.0])

    def start_from(self, content: Json, result: Json | None) -> Json:
        splits = bool(self.options["split_units"])
        return head_labels.start_from(content, result, split_units=splits)

    @property
    def text(self) -> JudgmentText:
        return JudgmentText(split_units=bool(self.options["split_units"]))

    def as_result(self, labels: Json) -> Json:
        return head_labels.as_result(labels)
