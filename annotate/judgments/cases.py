"""The heads of a judgment, as cases."""

import re
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from itertools import accumulate

from annotate.judgments.labels import texts_of
from annotate.messages import tr
from annotate.projects.cases import Case, CaseRules, Mistake, Opinion, scale
from annotate.projects.documents import Json
from annotate.projects.kinds import UNLABELLED
from inference.errors import Message

DIGITS = re.compile(r"\d+")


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

    def traits(self, text: str, case: Case, around: Mapping[int, int]) -> list[str]:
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
            for unit in changed["sentences"][case.sentence - 1]["units"]:
                if unit["head"] == list(case.span):
                    unit["pattern"] = case.label
        return changed

    def opinions(
        self, content: Json, labels: Json, result: Json, scoring: bytes | None
    ) -> list[Opinion]:
        return [
            _opinion(case, result["sentences"][case.sentence - 1])
            for case in self.find(content, labels)
        ]

    def mistakes(
        self, content: Json, given: Json, right: Json, scoring: bytes | None
    ) -> list[Mistake]:
        text = "".join(texts_of(content))
        theirs, ours = (
            {case.place: case for case in self.find(content, one)} for one in (given, right)
        )
        return sorted(self._compare(text, theirs, ours), key=lambda mistake: mistake.place)

    def _compare(
        self,
        text: str,
        found: Mapping[tuple[int, int], Case],
        right: Mapping[tuple[int, int], Case],
    ) -> Iterator[Mistake]:
        extra = [place for place in found if place not in right]
        for place, case in right.items():
            head, (first, last) = text[slice(*place)], case.extent
            label = None if case.label == UNLABELLED else case.label
            if place not in found:
                taken = next((one for one in extra if first <= one[0] < last), None)
                if taken:
                    extra.remove(taken)
                    wrong = text[slice(*taken)]
                    message = tr("The head is “{right}”, and not “{own}”.", right=head, own=wrong)
                else:
                    message = tr("“{head}” is a head too, of a unit of its own.", head=head)
                yield Mistake(place, message, label)
            elif label and found[place].label != label:
                wanted, given = self._name(label), self._name(found[place].label)
                message = tr(
                    "“{head}” is {right}, and not {own}.", head=head, right=wanted, own=given
                )
                yield Mistake(place, message, label)
        for place in extra:
            yield Mistake(place, tr("“{head}” is not a head.", head=text[slice(*place)]))

    def _name(self, label: str) -> Message:
        return self.scheme[label].names if label in self.scheme else tr("without a pattern")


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
