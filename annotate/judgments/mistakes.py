"""Where a learner's heads, event types and arguments depart from the right ones."""

from collections.abc import Iterator, Sequence

from annotate.messages import tr
from annotate.projects.cases import Case, Mistake, Place
from annotate.projects.kinds import UNLABELLED
from inference.errors import Message
from inference.schemes import Scheme


class Marking:
    """Of one judgment. `text` is its sentences run together."""

    def __init__(self, text: str, scheme: Scheme) -> None:
        self._text, self._scheme = text, scheme

    def mistakes(self, given: Sequence[Case], right: Sequence[Case]) -> list[Mistake]:
        """In reading order. Those of an argument stand at its head, once the head is right."""
        theirs, ours = (
            {case.place: case for case in cases if case.layer == "labels"}
            for cases in (given, right)
        )
        found = [*self._heads(theirs, ours)]
        has_arguments = any(case.layer == "roles" for case in right)
        for head in ours.keys() & theirs.keys():
            found += self._event(head, *(_of(head, "events", one) for one in (given, right)))
            if has_arguments:
                found += self._arguments(head, *(_of(head, "roles", one) for one in (given, right)))
        return sorted(found, key=lambda mistake: mistake.place)

    def _heads(self, given: dict[Place, Case], right: dict[Place, Case]) -> Iterator[Mistake]:
        extra = [place for place in given if place not in right]
        for place, case in right.items():
            head, (first, last) = self._words(place), case.extent
            label = None if case.label == UNLABELLED else case.label
            if place not in given:
                taken = next((one for one in extra if first <= one[0] < last), None)
                if taken:
                    extra.remove(taken)
                    wrong = self._words(taken)
                    message = tr(
                        "The head is “{right}”, and not “{given}”.", right=head, given=wrong
                    )
                else:
                    message = tr("“{head}” is a head too, of a unit of its own.", head=head)
                yield Mistake(place, message, label)
            elif label and given[place].label != label:
                wanted, other = self._name(label), self._name(given[place].label)
                message = tr(
                    "“{head}” is {right}, and not {given}.", head=head, right=wanted, given=other
                )
                yield Mistake(place, message, label)
        for place in extra:
            yield Mistake(place, tr("“{head}” is not a head.", head=self._words(place)))

    def _event(self, place: Place, given: list[Case], right: list[Case]) -> Iterator[Mistake]:
        head = self._words(place)
        if right and [right[0].label] != [case.label for case in given]:
            name = self._name(right[0].label)
            message = tr("The event type of “{head}” is {type}.", head=head, type=name)
            yield Mistake(place, message, right[0].label)
        elif given and not right:
            yield Mistake(place, tr("“{head}” has no event type.", head=head))

    def _arguments(self, place: Place, given: list[Case], right: list[Case]) -> Iterator[Mistake]:
        same = {(c.place, c.label) for c in given} & {(c.place, c.label) for c in right}
        extra, missing = (
            [case for case in cases if (case.place, case.label) not in same]
            for cases in (given, right)
        )
        head = self._words(place)
        for case in missing:
            role, words = self._name(case.label), self._words(case.place)
            taken = next((one for one in extra if _stands_for(one, case)), None)
            if not taken:
                message = tr(
                    "“{head}” lacks its {role}, “{words}”.", head=head, role=role, words=words
                )
            elif taken.place == case.place:
                message = tr(
                    "“{words}” is the {role} of “{head}”, and not its {other}.",
                    words=words,
                    role=role,
                    head=head,
                    other=self._name(taken.label),
                )
            else:
                message = tr(
                    "The {role} of “{head}” is “{words}”, and not “{other}”.",
                    role=role,
                    head=head,
                    words=words,
                    other=self._words(taken.place),
                )
            extra = [one for one in extra if one is not taken]
            yield Mistake(place, message, case.label)
        for case in extra:
            words = self._words(case.place)
            yield Mistake(
                place, tr("“{words}” is no argument of “{head}”.", words=words, head=head)
            )

    def _words(self, place: Place) -> str:
        return self._text[slice(*place)]

    def _name(self, label: str) -> Message:
        is_known = self._scheme.layer_of(label)
        return self._scheme.label(label).names if is_known else tr("without a pattern")


def _of(head: Place, layer: str, cases: Sequence[Case]) -> list[Case]:
    return [case for case in cases if case.layer == layer and case.head == head]


def _stands_for(given: Case, right: Case) -> bool:
    """It has the right words or the right role."""
    return given.place == right.place or given.label == right.label
