"""Sentences as questions to a language model, and its answers as units.

Such a model cannot count characters, so it quotes, and the words are looked up in the sentence.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from annotate.messages import tr
from annotate.projects.documents import Json
from annotate.projects.opinions import describe
from inference.errors import WenmaiError
from inference.grouping import runs_within
from inference.predicate.segmenting import Offsets, overlap
from inference.predicate.units import Argument, Unit, in_order, units_around, validate
from inference.schemes import Scheme

PART = 600  # characters of one question, unless a sentence is longer
CONTEXT = 4  # characters on each side of a head, in an example

TASK = """\
You annotate sentences of Chinese judgments for a corpus of predicate heads. A head is the main \
verb or adjective that tells an event or a state. {count}

For each of the "sentences", in order, give the list of its heads, in order. "head" quotes the \
word, and "context" quotes it with a few characters on each side. Quote exactly.

"pattern" is one of:
{patterns}
{more}
The form of an answer, for a sentence with one head and a sentence with none: \
{{"sentences":[[{{"head":"…","context":"…","pattern":"…"{keys}}}],[]]}}"""
COUNTS = {
    True: "A stretch between commas has at most one head, and none if it only leads to the next.",
    False: "A sentence has one head.",
}


def instructions(scheme: Scheme, *, split_units: bool) -> str:
    more = keys = ""
    if scheme.events:
        more += (
            '\n"event", if any fits, is one of:\n' + "\n".join(map(describe, scheme.events)) + "\n"
        )
        keys += ',"event":"…"'
    if scheme.roles:
        more += (
            '\n"arguments" quote words from anywhere in the sentence, with one of these roles:\n'
        )
        more += "\n".join(map(describe, scheme.roles)) + "\n"
        keys += ',"arguments":[{"role":"…","text":"…"}]'
    patterns = "\n".join(map(describe, scheme.labels))
    return TASK.format(count=COUNTS[split_units], patterns=patterns, more=more, keys=keys)


def parts_of(texts: Sequence[str]) -> list[list[str]]:
    return list(runs_within(PART, texts, len))


def answer(text: str, units: Sequence[Unit]) -> list[Json]:
    """The right one about a finished sentence."""
    heads = []
    for unit in units:
        start, end = unit.head or (0, 0)
        head: Json = {
            "head": text[start:end],
            "context": text[max(start - CONTEXT, 0) : end + CONTEXT],
        }
        head |= {key: name for key in ("pattern", "event") if (name := getattr(unit, key))}
        if unit.arguments is not None:
            head["arguments"] = [
                {"role": a.role, "text": text[slice(*a.span)]} for a in unit.arguments
            ]
        heads.append(head)
    return heads


def read(texts: Sequence[str], scheme: Scheme, data: Json) -> list[list[Unit]]:
    given = data.get("sentences")
    if not isinstance(given, list) or [type(one) for one in given] != [list] * len(texts):
        raise WenmaiError(tr("“sentences” must hold {count} lists of heads.", count=len(texts)))
    sentences = []
    for number, (text, heads) in enumerate(zip(texts, given, strict=True), 1):
        try:
            sentences.append(_read_sentence(text, heads, scheme))
        except WenmaiError as error:
            raise error.at(tr("Sentence {number}", number=number)) from None
    return sentences


def _read_sentence(text: str, given: list[Any], scheme: Scheme) -> list[Unit]:
    heads: list[Offsets] = []
    for one in given:
        match one:
            case {"head": str(word), "context": str(context)} if word and word in context:
                heads.append(_find_head(text, word, context, after=heads[-1][1] if heads else 0))
            case _:
                raise WenmaiError(tr("Each head needs “head”, and a “context” that holds it."))
    plain = units_around(
        text, [(h, one.get("pattern")) for h, one in zip(heads, given, strict=True)]
    )
    units = [
        replace(
            unit,
            event=one.get("event") or None if scheme.events else None,
            arguments=_read_arguments(text, head, one.get("arguments")) if scheme.roles else None,
        )
        for unit, head, one in zip(plain, heads, given, strict=True)
    ]
    validate(units, len(text), scheme=scheme, text=text)
    return units


def _find_head(text: str, word: str, context: str, *, after: int) -> Offsets:
    """Where the context holds the word twice, the one nearer to its middle is meant."""
    inside = min(_places(context, word), key=lambda span: abs(sum(span) - len(context)))
    for start, _ in _places(text, context):
        if start + inside[0] >= after:
            return start + inside[0], start + inside[1]
    raise WenmaiError(tr("“{words}” is not in it, or is out of order.", words=context[:40]))


def _read_arguments(text: str, head: Offsets, given: Any) -> tuple[Argument, ...] | None:
    """If the words occur twice, it takes those nearer to the head, preferring those before it."""
    if given is None:
        return None
    arguments = []
    for one in given if isinstance(given, list) else [None]:
        match one:
            case {"role": str(role), "text": str(words)} if words:
                if not (places := [p for p in _places(text, words) if not overlap(p, head)]):
                    raise WenmaiError(
                        tr("“{words}” is not in it, beside the head.", words=words[:40])
                    )
                nearest = min(places, key=lambda p: max(head[0] - p[1], 3 * (p[0] - head[1])))
                arguments.append(Argument(role, nearest))
            case _:
                raise WenmaiError(tr("“arguments” must be a list, each with “role” and “text”."))
    return in_order(arguments)


def _places(text: str, words: str) -> list[Offsets]:
    return [
        (at.start(), at.start() + len(words)) for at in re.finditer(f"(?={re.escape(words)})", text)
    ]
