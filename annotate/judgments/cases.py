"""The heads of a judgment, their event types and their arguments, as cases."""

import re
from collections.abc import Mapping, Sequence
from copy import deepcopy
from itertools import accumulate

from annotate.judgments.labels import texts_of
from annotate.judgments.mistakes import Marking
from annotate.projects.cases import Case, CaseRules, Mistake, Opinion, Place, scale
from annotate.projects.documents import Json
from annotate.projects.kinds import UNLABELLED

DIGITS = re.compile(r"\d+")
KEYS = {"labels": "pattern", "events": "event", "roles": "role"}
UNDRAFTED = 0.1  # about how many right arguments a model misses


class HeadCases(CaseRules):
    def lines(self, content: Json) -> list[str]:
        return texts_of(content)

    def find(self, content: Json, labels: Json) -> list[Case]:
        starts = accumulate(map(len, texts_of(content)), initial=0)
        return [
            Case(
                place=(at + unit["head"][0], at + unit["head"][1]),
                label=unit.get("pattern", UNLABELLED),
                extent=(extent := (at + unit["start"], at + unit["end"])),
                pieces=[extent],
                openings=extent[:1],
                span=tuple(unit["head"]),
                size=unit["head"][1] - unit["head"][0],
                sentence=number,
            )
            for number, (at, sentence) in enumerate(
                zip(starts, labels["sentences"], strict=False), 1
            )
            for unit in sentence["units"]
            if unit["head"]
        ]

    def find_all(self, content: Json, labels: Json) -> list[Case]:
        heads, events, arguments = self.find(content, labels), [], []
        units = (
            (number, unit)
            for sentence in labels["sentences"]
            for number, unit in enumerate(sentence["units"], 1)
            if unit["head"]
        )
        for head, (number, unit) in zip(heads, units, strict=False):
            if event := unit.get("event"):
                events.append(
                    head._replace(label=event, pieces=[], layer="events", head=head.place)
                )
            arguments += [_argument(head, number, one) for one in unit.get("arguments", ())]
        return [*heads, *events, *arguments]

    def traits(self, text: str, case: Case, around: Mapping[int, int]) -> list[str]:
        if case.layer == "roles" and case.head:
            return _traits_of_argument(text, case.place, case.head)
        (start, end), (first, last) = case.place, case.extent
        head = text[start:end]
        before, after = DIGITS.sub("0", text[first:start]), DIGITS.sub("0", text[end:last])
        return [
            head,
            head[:1],
            head[-1:],
            f"{head[-1:]} {len(head)}",
            f"{len(head)} {len(set(head))}",
            *(before[-count:] for count in (1, 2, 3)),
            *(after[:count] for count in (1, 2, 3)),
            f"{before[-1:]} {head}",
            f"{head} {after[:1]}",
            f"{before[-1:]} {after[:1]}",
            before[:2],
            after[-3:],
            f"{scale(len(before) + 1)} {scale(len(after) + 1)}",
        ]

    def relabel(self, labels: Json, cases: Sequence[Case]) -> Json:
        changed = deepcopy(labels)
        for case in cases:
            span, units = list(case.span), changed["sentences"][case.sentence - 1]["units"]
            if case.layer == "roles":
                found = [one for one in units[case.unit - 1]["arguments"] if one["span"] == span]
            else:
                found = [unit for unit in units if unit["head"] == span]
            found[0][KEYS[case.layer]] = case.label
        return changed

    def opinions(
        self, content: Json, labels: Json, result: Json, scoring: bytes | None
    ) -> list[Opinion | None]:
        judges = {"labels": _opinion, "roles": _opinion_of_argument}
        return [
            judge(case, result["sentences"][case.sentence - 1])
            if (judge := judges.get(case.layer))
            else None
            for case in self.find_all(content, labels)
        ]

    def mistakes(
        self, content: Json, given: Json, right: Json, scoring: bytes | None
    ) -> list[Mistake]:
        marking = Marking("".join(texts_of(content)), self.scheme)
        return marking.mistakes(self.find_all(content, given), self.find_all(content, right))


def _argument(head: Case, number: int, argument: Json) -> Case:
    shift, (start, end) = head.place[0] - head.span[0], argument["span"]
    place = shift + start, shift + end
    return Case(
        place=place,
        label=argument["role"],
        extent=(min(head.extent[0], place[0]), max(head.extent[1], place[1])),
        pieces=[],
        openings=place[:1],
        span=(start, end),
        size=end - start,
        sentence=head.sentence,
        layer="roles",
        head=head.place,
        unit=number,
    )


def _traits_of_argument(text: str, place: Place, head: Place) -> list[str]:
    (start, end), verb = place, text[slice(*head)]
    words, before = DIGITS.sub("0", text[start:end]), text[max(0, start - 2) : start]
    side, between = ("<", text[end : head[0]]) if end <= head[0] else (">", text[head[1] : start])
    voice = "".join(mark for mark in "被将把，" if mark in between)
    return [
        words,
        *(words[:count] for count in (1, 2, 3)),
        *(words[-count:] for count in (1, 2)),
        before[-1:],
        before,
        text[end : end + 1],
        text[end : end + 3],
        f"{side} {before[-1:]}",
        f"{side} {verb}",
        f"{side} {voice}",
        f"{side} {scale(len(between) + 1)}",
        f"{side} {verb} {before[-1:]}",
        f"{side} {voice} {words[:3]}",
        f"{side} {words[-1:]}",
        f"{scale(len(words))} {'0' in words}",
    ]


def _opinion_of_argument(case: Case, tagged: Json) -> Opinion | None:
    """The model has one only if it found the same head."""
    assert case.head
    shift = case.place[0] - case.span[0]
    head = [edge - shift for edge in case.head]
    units = (unit for reading in ("split", "whole") for unit in tagged[reading]["units"])
    drafted = next((unit.get("arguments") for unit in units if unit["head"] == head), None)
    if drafted is None:
        return None
    if same := next((one for one in drafted if tuple(one["span"]) == case.span), None):
        return Opinion(same["confidence"], {same["role"]: same["confidence"]})
    other = next((one["span"] for one in drafted if one["role"] == case.label), None)
    return Opinion(UNDRAFTED, {}, other and (shift + other[0], shift + other[1]))


def _opinion(case: Case, tagged: Json) -> Opinion:
    """From whichever of the sentence's two readings gives the head more confidence."""
    shift, (first, last) = case.place[0] - case.span[0], case.extent
    candidates = sorted(
        (one for reading in ("split", "whole") for one in tagged[reading]["candidates"]),
        key=lambda one: -one["confidence"],
    )
    same = next((one for one in candidates if tuple(one["span"]) == case.span), None)
    best = next((one for one in candidates if first <= shift + one["span"][0] < last), same)
    is_other = best and tuple(best["span"]) != case.span
    instead = (shift + best["span"][0], shift + best["span"][1]) if best and is_other else None
    return Opinion(same["confidence"] if same else 0.0, {}, instead)
