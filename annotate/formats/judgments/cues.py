"""Cuts a judgment into sentences, and notes what each one's words suggest, wherever it stands."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from functools import cached_property

from annotate.formats.judgments import phrases
from annotate.formats.judgments.folding import Folded
from inference.predicate.segmenting import Offsets, free_ends, sentences

OPENING_LENGTH = 300  # of a sentence; no phrase is looked for between this and its ending
ENDING_LENGTH = 100
MAX_HEADING_LENGTH = 50
ANYWHERE = re.compile("")
BEFORE_A_BREAK = re.compile(r'(?<=[：；])|(?<=[。！？][”」"）])')
HEADINGS = {name: re.compile(pattern) for name, pattern in phrases.HEADINGS.items()}


class Teller(IntEnum):
    """Whose account a passage is."""

    COURT = auto()
    LOWER_COURT = auto()
    PROSECUTION = auto()
    ADDITION = auto()
    PLAINTIFF = auto()


class Turn(Enum):
    """What a sentence turns to, if not to an account. The first that matches counts."""

    SIGNATURE = phrases.SIGNATURE
    REASONING = phrases.REASONING
    LOWER_REASONING = phrases.LOWER_REASONING
    ACCUSER_ARGUES = phrases.ACCUSER_ARGUES
    OPINION = phrases.OPINION
    ORDER = phrases.ORDER
    CLOSER = phrases.CLOSER
    EVIDENCE = phrases.EVIDENCE
    ANALYSIS = phrases.ANALYSIS
    DEFENCE = phrases.DEFENCE
    EXCUSE = phrases.EXCUSE
    CLAIMS = phrases.CLAIMS
    SUIT = phrases.SUIT
    FORMAL_NOTE = phrases.FORMAL_NOTE


@dataclass(frozen=True)
class Opening:
    teller: Teller
    end: int  # of its phrase in the sentence
    is_loose: bool = False  # evidence and argument open this way too
    is_own: bool = False  # a project's


class OwnPhrases:
    """A project's phrases. They are text, not patterns, and are folded as the judgment is."""

    def __init__(self, openers: Sequence[str] = (), closers: Sequence[str] = ()) -> None:
        self.openers, self.closers = _literally(openers), _literally(closers)


def _literally(texts: Sequence[str]) -> re.Pattern[str]:
    folded = filter(None, (Folded("".join(text.split())).text for text in texts))
    return re.compile("|".join(map(re.escape, folded)) or r"\A(?!)")


NO_PHRASES = OwnPhrases()


class Cues:
    """Those of one sentence."""

    def __init__(self, folded: str, span: Offsets, *, is_first: bool, own: OwnPhrases) -> None:
        self.span = span  # in the stored text
        self.is_first = is_first  # in its paragraph
        self._own, self._whole = own, folded
        if len(folded) > OPENING_LENGTH + ENDING_LENGTH:
            folded = folded[:OPENING_LENGTH] + folded[-ENDING_LENGTH:]
        self.text = folded

    def starts(self, pattern: re.Pattern[str], at: int = 0) -> bool:
        return bool(pattern.match(self.text, at))

    def has(self, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.search(self.text))

    @cached_property
    def heading(self) -> str | None:
        """A key of `phrases.HEADINGS`, or “” for a label in 【】 that is none of them."""
        label = phrases.LABEL.fullmatch(self.text)
        words = label[1] if label else self.text
        names = (name for name, pattern in HEADINGS.items() if pattern.fullmatch(words))
        return next(names, "" if label else None)

    @cached_property
    def opening(self) -> Opening | None:
        if self.is_own_closer:
            return None
        if own := self._own.openers.search(self._whole):
            return Opening(Teller.COURT, min(own.end(), len(self.text)), is_own=True)
        return _opening(self.text)

    @cached_property
    def is_introduced(self) -> bool:
        """Whether a pause or a date follows its opening, as when an account begins."""
        return bool(self.opening and self.starts(phrases.INTRODUCTION, self.opening.end))

    @cached_property
    def story(self) -> str:
        """What it tells after its opening."""
        start = self.opening.end if self.opening else 0
        introduction = start and phrases.INTRODUCTION.match(self.text, start)
        return self._whole[introduction.end() if introduction else start :].lstrip("：，。")

    @cached_property
    def points_back(self) -> bool:
        if self.opening and self.opening.teller is Teller.ADDITION:
            return False
        if self.has(phrases.ANNOUNCEMENT):
            return False
        if self.starts(phrases.SAME_AS_BEFORE):
            return True
        rest = self.text[self.opening.end if self.opening else 0 :]
        return self.starts(phrases.COURT_SPEAKS) and bool(phrases.CONFIRMATION.search(rest))

    @cached_property
    def is_own_closer(self) -> bool:
        return bool(self._own.closers.search(self._whole))

    @cached_property
    def turn(self) -> Turn | None:
        turn = next((turn for turn in Turn if self.starts(turn.value)), None)
        if turn is None and self.has(phrases.PROOF) and not self.starts(phrases.DATED):
            return Turn.EVIDENCE
        return turn

    @cached_property
    def numbering(self) -> str:
        """The style of its number, such as 一、 for 三、 and （1） for （2）."""
        number = phrases.COUNT.match(self.text)
        return _style(number[0]) if number else ""

    @property
    def counts(self) -> set[str]:
        """Those of the counts that it begins. The first often runs on from its heading."""
        return {self.numbering, *map(_style, phrases.FIRST_COUNT.findall(self.text))} - {""}


def _style(number: str) -> str:
    number = re.sub("[㈠-㈩]", "（一）", re.sub("[一二三四五六七八九十]+", "一", number))
    return re.sub(r"\d+", "1", re.sub("[①-⒛]", "（1）", number)).replace(".", "、")


def _opening(text: str) -> Opening | None:
    if found := phrases.ADDITION.match(text):
        return Opening(Teller.ADDITION, found.end())
    if found := phrases.FINDING.match(text):
        return Opening(Teller.COURT, found.end())
    if found := phrases.LOWER_FINDING.match(text):
        return Opening(Teller.LOWER_COURT, found.end())
    if found := phrases.CHARGE.match(text):
        return Opening(Teller.PROSECUTION, found.end())
    if found := phrases.PLAINTIFF.match(text):
        return Opening(Teller.PLAINTIFF, found.end())
    firm = phrases.FINDING_AFTER.match(text)
    if found := firm or phrases.LOOSE_FINDING.match(text):
        is_lower = phrases.LOWER_COURT.search(found[0]) and "本院" not in found[0]
        teller = Teller.LOWER_COURT if is_lower else Teller.COURT
        return Opening(teller, found.end(), is_loose=not firm)
    return None


def read_cues(text: str, own: OwnPhrases = NO_PHRASES) -> list[Cues]:
    """Every sentence of the text. A heading, or a label in 【】, is one too."""
    folded = Folded(text)
    return [
        Cues(
            folded.text[start:end],
            folded.stored(start, end),
            is_first=not start or start in folded.gaps or folded.text[start - 1] in "\n】",
            own=own,
        )
        for start, end in _Cutter(folded, own).sentences()
    ]


class _Cutter:
    """Ends sentences where a judgment's layout or phrases do, though no full stop stands there."""

    def __init__(self, folded: Folded, own: OwnPhrases) -> None:
        self.text, self.own = folded.text, own
        is_free = bytearray(len(self.text) + 1)
        for at in free_ends(ANYWHERE, self.text):
            is_free[at] = True
        self.gaps = {at for at in folded.gaps if is_free[at]}
        self.run_ons = {
            at for found in phrases.RUN_ON.finditer(self.text) if is_free[at := found.end()]
        }
        self.cuts = {at for at in self.gaps if BEFORE_A_BREAK.match(self.text, at)}
        self.cuts.update(at for at in self._closers() if is_free[at])
        for title in phrases.RUN_IN_TITLE.finditer(self.text):
            self.cuts.update(title.span())
        for label in phrases.LABEL.finditer(self.text):
            start = label.start()
            is_apart = not start or self.text[start - 1] in "\n。】" or start in self.gaps
            if phrases.TITLE.fullmatch(label[1]) or (is_apart and self._opens(label.end())):
                self.cuts.update(label.span())

    def sentences(self) -> Iterator[Offsets]:
        places = iter(sorted(self.gaps | self.run_ons))
        at = next(places, None)
        for start, end in sentences(self.text, cuts=self.cuts):
            while at is not None and at < end:
                if at > start and self._is_cut(start, at):
                    yield start, at
                    start = at
                at = next(places, None)
            yield start, end

    def _closers(self) -> Iterator[int]:
        """A project's closer takes its clause with it, but not the story before that."""
        for found in self.own.closers.finditer(self.text):
            at, limit = found.start(), max(0, found.start() - MAX_HEADING_LENGTH)
            while at > limit and at not in self.gaps and self.text[at - 1] not in "\n。，；：":
                at -= 1
            yield at if at > limit or not at else found.start()

    def _is_cut(self, start: int, at: int) -> bool:
        if self._title_end(start) == at:
            return True
        if at - start <= OPENING_LENGTH:
            sentence = self._from(start)
            opening, reasoning = _opening(sentence), phrases.REASONING.match(sentence)
            reach = max(opening.end if opening else 0, reasoning.end() if reasoning else 0)
            is_finished = self.text.endswith("审理终结", 0, at)
            reach = max(start + reach, self._title_end(start))
            if at < reach and self._title_end(at) <= reach and not is_finished:
                return False
        if at in self.run_ons:
            return True
        is_heading = at - start < MAX_HEADING_LENGTH and phrases.HEADING.fullmatch(
            self.text[start:at]
        )
        return bool(is_heading or self._title_end(at) or self._opens(at))

    def _from(self, start: int) -> str:
        return re.split("(?<=。)|\n", self.text[start : start + OPENING_LENGTH], maxsplit=1)[0]

    def _title_end(self, start: int) -> int:
        """Where a heading between spaces ends, or 0."""
        if phrases.TITLE.match(self.text, start):
            for end in range(min(start + 12, len(self.text)), start, -1):
                is_apart = end in self.gaps or self.text[end : end + 1] in "\n"
                if is_apart and phrases.TITLE.fullmatch(self.text, start, end):
                    return end
        return 0

    def _opens(self, at: int) -> bool:
        """Whether a section's own words start here."""
        sentence = self._from(at)
        if self.own.openers.match(sentence):
            return True
        if (opening := _opening(sentence)) and opening.end < MAX_HEADING_LENGTH:
            return not any(gap in self.gaps for gap in range(at + 1, at + opening.end))
        turns = (Turn.REASONING, Turn.LOWER_REASONING, Turn.CLOSER, Turn.SIGNATURE)
        return any(turn.value.match(sentence) for turn in turns)
