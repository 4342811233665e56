"""Judgments as a `Kind` of item."""

from collections import Counter
from collections.abc import Iterable
from operator import itemgetter
from pathlib import Path
from statistics import fmean
from typing import Any, ClassVar

from annotate.judgments import labels as head_labels
from annotate.judgments import schemas
from annotate.judgments.cases import HeadCases
from annotate.judgments.corrections.rules import JudgmentText
from annotate.judgments.files import JudgmentFiles
from annotate.judgments.opinions import HeadOpinions
from annotate.judgments.pseudonyms import JudgmentPseudonyms
from annotate.judgments.schemes import HeadSchemes
from annotate.judgments.starters import Taggers
from annotate.projects.documents import Json
from annotate.projects.kinds import UNLABELLED, Decision, Demo, Kind, Option, register
from annotate.projects.rules import EVENT, ROLE, Facts
from inference.schemes import ARGUMENTS, HEADS

CONTEXT = 8  # characters shown on each side of a head


@register
class Judgments(Kind):
    name = "judgments"
    default_scheme = ARGUMENTS
    other_schemes = (HEADS,)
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
        names = ("pattern", EVENT) if self.scheme.events else ("pattern",)
        facts = {}
        for number, sentence in enumerate(labels["sentences"]):
            for unit in filter(itemgetter("head"), sentence["units"]):
                head = number, *unit["head"]
                facts[head] = {name: unit.get(name, UNLABELLED) for name in names}
                for argument in unit.get("arguments", ()):
                    facts[*head, *argument["span"]] = {ROLE: argument["role"]}
        return facts

    def count_labels(self, labels: Json) -> dict[str, int]:
        used = (one for fact in self.facts(labels).values() for one in fact.items())
        return Counter(label for name, label in used if (name, label) != (EVENT, UNLABELLED))

    def agree(self, first: Json, second: Json) -> bool:
        """A head without a list of arguments agrees with one whose list is empty."""
        return head_labels.with_lists(first) == head_labels.with_lists(second)

    @property
    def files(self) -> JudgmentFiles:
        return JudgmentFiles(self)

    @property
    def schemes(self) -> HeadSchemes:
        return HeadSchemes(self)

    @property
    def models(self) -> Taggers:
        return Taggers(self)

    @property
    def cases(self) -> HeadCases:
        return HeadCases(self.scheme)

    @property
    def opinions(self) -> HeadOpinions:
        return HeadOpinions(self.scheme, split_units=bool(self.options["split_units"]))

    def name_span(self, content: Json, span: tuple[int, ...]) -> str:
        number, start, end, *argument = span
        text = content["sentences"][number]["text"]
        if argument:
            return f"【{text[start:end]}】{text[slice(*argument)]}"
        return f"{text[:start][-CONTEXT:]}【{text[start:end]}】{text[end:][:CONTEXT]}"

    def confidence(self, result: Json) -> float:
        units = [unit for row in result["sentences"] for unit in row["split"]["units"]]
        return fmean([unit["confidence"] for unit in units if "confidence" in unit] or [1.0])

    def decisions(self, result: Json) -> list[Decision]:
        reading = "split" if self.options["split_units"] else "whole"
        return [
            Decision(
                {unit["pattern"]: unit.get("confidence", 1.0)} if "pattern" in unit else {},
                bool(unit.get("disagreement")),
            )
            for row in result["sentences"]
            for unit in row[reading]["units"]
        ]

    def start_from(self, content: Json, result: Json | None) -> Json:
        splits = bool(self.options["split_units"])
        return head_labels.start_from(content, result, split_units=splits, scheme=self.scheme)

    @property
    def text(self) -> JudgmentText:
        return JudgmentText(split_units=bool(self.options["split_units"]))

    @property
    def pseudonyms(self) -> JudgmentPseudonyms:
        return JudgmentPseudonyms(self.text)

    def as_result(self, labels: Json) -> Json:
        return head_labels.as_result(labels)
