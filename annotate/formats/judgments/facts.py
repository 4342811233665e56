"""Finds the sentences in which a judgment tells its facts."""

import re
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto

from annotate.formats.judgments import phrases
from inference.predicate.segmenting import Span, free_ends, sentences

OPENING_LENGTH = 300  # of a sentence; no phrase is looked for beyond it


class Teller(IntEnum):
    """Whose account a section is, the most trusted first."""

    COURT = auto()
    LOWER_COURT = auto()
    PROSECUTION = auto()
    ADDITION = auto()


class State(Enum):
    OUTSIDE = auto()
    FACTS = auto()
    AFTER_EVIDENCE = auto()
    EVIDENCE_LIST = auto()
    REASONING = auto()


@dataclass
class Section:
    teller: Teller
    spans: list[Span] = field(default_factory=list)
    counts: set[str] = field(default_factory=set)  # the styles in which its counts are numbered


def all_sentences(text: str) -> list[Span]:
    simplified = text.translate(phrases.SIMPLIFY)
    cuts = [*free_ends(phrases.RUN_ON, simplified), *free_ends(phrases.HEADING, simplified)]
    return sentences(text, cuts=cuts)


def find_facts(text: str, *, is_open: bool = False) -> list[Span]:
    """Each account that no more trusted one follows, without its evidence. Empty if there is none.

    With `is_open`, the text begins inside its facts, and needs no opening phrase.
    """
    kept: list[Section] = []
    best = Teller.PROSECUTION
    for section in reversed(_sections(text, is_open=is_open)):
        if section.teller is Teller.ADDITION:
            kept.append(section)
        elif section.spans and section.teller <= best:
            kept.append(section)
            best = section.teller
    return [span for section in reversed(kept) for span in section.spans]


def _sections(text: str, *, is_open: bool) -> list[Section]:
    simplified = text.translate(phrases.SIMPLIFY)
    sections = [Section(Teller.ADDITION)]
    state = State.FACTS if is_open else State.OUTSIDE
    for start, end in all_sentences(text):
        # With a space after it, as some phrases are known by that.
        sentence = simplified[start:end][:OPENING_LENGTH] + " "
        if phrases.REASONING.match(sentence) and any(section.spans for section in sections):
            state = State.REASONING
        elif teller := _opened_by(sentence, state):
            sections.append(Section(teller))
            state = State.FACTS
        elif state not in (State.OUTSIDE, State.REASONING):
            state = _next_state(state, sentence, sections[-1])
        section = sections[-1]
        if state is State.FACTS and _points_back(sentence, section, simplified):
            section.spans.clear()
            state = State.OUTSIDE
        if state is State.FACTS:
            section.spans.append((start, end))
            section.counts.add(_numbering(sentence))
    return sections


def _opened_by(sentence: str, state: State) -> Teller | None:
    if phrases.ADDITION.match(sentence):
        return Teller.ADDITION
    if phrases.FINDING.match(sentence):
        return Teller.COURT
    if state is State.REASONING:
        return None
    # Among the facts, another court's finding is itself a fact of the case.
    if state is not State.FACTS and phrases.LOWER_FINDING.match(sentence):
        return Teller.LOWER_COURT
    if charge := phrases.CHARGE.match(sentence):
        is_introduced = phrases.INTRODUCTION.match(sentence, charge.end())
        if is_introduced or not phrases.FORMALITY.search(sentence):
            return Teller.PROSECUTION
    return None


def _points_back(sentence: str, section: Section, text: str) -> bool:
    """Whether all that the court finds is that an earlier account is right."""
    is_first = len(section.spans) < 2 and all(text[end - 1] in "：:" for _, end in section.spans)
    is_courts = section.teller is Teller.COURT
    return is_courts and is_first and bool(phrases.SAME_AS_BEFORE.match(sentence))


def _next_state(state: State, sentence: str, section: Section) -> State:
    if phrases.EVIDENCE.match(sentence):
        return State.EVIDENCE_LIST if phrases.LIST_FOLLOWS.match(sentence) else State.AFTER_EVIDENCE
    is_charge = section.teller is Teller.PROSECUTION
    if phrases.ARGUMENT.match(sentence) or (is_charge and phrases.CONCLUSION.search(sentence)):
        return State.OUTSIDE
    if state is State.FACTS or phrases.HEADING.match(sentence):
        return State.FACTS
    if phrases.EXHIBIT.match(sentence):
        return State.EVIDENCE_LIST
    style, is_dated = _numbering(sentence), phrases.DATED.match(sentence)
    is_like_a_count = bool(style) and style in section.counts
    if state is State.AFTER_EVIDENCE:
        return State.FACTS if is_dated or is_like_a_count else state
    # In a list, a witness's own story has dates too, and exhibits are numbered in figures.
    return State.FACTS if (style and is_dated) or (is_like_a_count and "1" not in style) else state


def _numbering(sentence: str) -> str:
    """The style of a sentence's number, such as 一、 for 三、 and (1) for （2）."""
    number = phrases.COUNT.match(sentence)
    style = re.sub("[一二三四五六七八九十]+", "一", number[0].strip()) if number else ""
    return re.sub(r"\d+", "1", style).translate(str.maketrans("（）．", "()."))
