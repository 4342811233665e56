"""Cuts a judgment into sentences, and notes what each one's words suggest, wherever it stands."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from functools import cached_property

from annotate.formats.judgments.folding import Folded
from annotate.formats.judgments.jurisdictions import MAINLAND, jurisdiction_of
from annotate.formats.judgments.sections import Label
from inference.predicate.segmenting import Offsets, free_ends, sentences

OPENING_LENGTH = 300  # of a sentence; no phrase is looked for between this and its ending
ENDING_LENGTH = 100
MAX_HEADING_LENGTH = 50
ANYWHERE = re.compile("")
BEFORE_A_BREAK = re.compile(r'(?<=[：；])|(?<=[。！？][”」"）])')
# Each kind of number, and the form that stands for its kind.
NUMBER_STYLES = {
    "[一二三四五六七八九十]+": "一",
    "[壹贰参叁肆伍陆柒捌玖拾]+": "壹",
    "[甲乙丙丁戊]": "甲",
    "[㈠-㈩\ue000-\uf8ff]": "（一）",
    "[①-⒛]": "（1）",
    r"\d+": "1",
    "[A-H]": "A",
    "[IVX]+": "I",
    r"\.": "、",
}


class Teller(IntEnum):
    """Whose account a passage is."""

    COURT = auto()
    LOWER_COURT = auto()
    PROSECUTION = auto()
    ADDITION = auto()
    PLAINTIFF = auto()


class Turn(Enum):
    """What a sentence turns to, if not to an account. The first that matches counts."""

    SIGNATURE = "signature", Label.SIGNATURES
    REASONING = "reasoning", Label.REASONING
    LOWER_REASONING = "lower_reasoning", Label.REASONING
    ACCUSER_ARGUES = "accuser_argues", Label.CHARGE
    OPINION = "opinion", Label.REASONING
    ORDER = "order", Label.ORDER
    CLOSER = "closer", Label.EVIDENCE
    EVIDENCE = "evidence", Label.EVIDENCE
    ANALYSIS = "analysis", Label.REASONING
    DEFENCE = "defence", Label.DEFENCE
    EXCUSE = "excuse", Label.DEFENCE
    CLAIMS = "claims", Label.CLAIMS
    SUIT = "suit", Label.CLAIMS

    def __init__(self, phrase: str, label: Label) -> None:
        self.phrase, self.label = phrase, label


OPENINGS = {
    "addition": Teller.ADDITION,
    "finding": Teller.COURT,
    "lower_finding": Teller.LOWER_COURT,
    "charge": Teller.PROSECUTION,
    "plaintiff": Teller.PLAINTIFF,
}


@dataclass(frozen=True)
class Opening:
    teller: Teller
    end: int  # of its phrase in the sentence
    is_loose: bool = False  # evidence and argument open this way too


class ProjectPhrases:
    """A project's phrases. They are text, not patterns, and are folded as the judgment is."""

    def __init__(self, openers: Sequence[str] = (), closers: Sequence[str] = ()) -> None:
        self.openers, self.closers = _literally(openers), _literally(closers)


def _literally(texts: Sequence[str]) -> re.Pattern[str]:
    folded = filter(None, (Folded("".join(text.split())).text for text in texts))
    return re.compile("|".join(map(re.escape, folded)) or r"\A(?!)")


NO_PHRASES = ProjectPhrases()


class Cues:
    """Those of one sentence. `heading`, `opening`, `turn` and `counts` are the mainland's only."""

    def __init__(self, cutter: "Cutter", start: int, end: int) -> None:
        self.table, self.span = cutter.table, cutter.folded.stored(start, end)
        self.is_first = (  # in its paragraph
            not start or start in cutter.folded.gaps or cutter.text[start - 1] in "\n】"
        )
        self.text = self.whole = cutter.text[start:end]
        if len(self.whole) > OPENING_LENGTH + ENDING_LENGTH:
            self.text = self.whole[:OPENING_LENGTH] + self.whole[-ENDING_LENGTH:]
        self.is_project_closer = bool(cutter.phrases.closers.search(self.whole))
        self.project_opener = cutter.phrases.openers.search(self.whole)

    def starts(self, phrase: str, at: int = 0) -> bool:
        return bool(self.table[phrase].match(self.text, at))

    def has(self, phrase: str) -> bool:
        return bool(self.table[phrase].search(self.text))

    def end_of(self, phrase: str, at: int = 0) -> int:
        """Where the phrase ends if it starts at `at`, and else `at`."""
        found = self.table[phrase].match(self.text, at)
        return found.end() if found else at

    @cached_property
    def heading(self) -> str | None:
        """A key of the table's headings, or “” for a label in 【】 that is none of them."""
        label = MAINLAND["label"].fullmatch(self.text)
        words = label[1] if label else self.text
        names = (name for name, pattern in MAINLAND.headings.items() if pattern.match(words))
        return next(names, "" if label else None)

    @cached_property
    def opening(self) -> Opening | None:
        if self.is_project_closer:
            return None
        if self.project_opener:
            return Opening(Teller.COURT, min(self.project_opener.end(), len(self.text)))
        return _opening(self.text)

    @cached_property
    def is_introduced(self) -> bool:
        """Whether a pause or a date follows its opening, as when an account begins."""
        return bool(self.opening and self.starts("introduction", self.opening.end))

    @cached_property
    def story(self) -> str:
        """What it tells after its opening."""
        start = self.end_of("introduction", self.opening.end) if self.opening else 0
        return self.whole[start:].lstrip("：，。")

    @cached_property
    def points_back(self) -> bool:
        if (self.opening and self.opening.teller is Teller.ADDITION) or self.has("announcement"):
            return False
        if self.starts("same_as_before"):
            return True
        rest = self.text[self.opening.end if self.opening else 0 :]
        return self.starts("court_speaks") and bool(MAINLAND["confirmation"].search(rest))

    @cached_property
    def turn(self) -> Turn | None:
        turn = next((turn for turn in Turn if self.starts(turn.phrase)), None)
        if turn is None and self.has("proof") and not self.starts("dated"):
            return Turn.EVIDENCE
        return turn

    @cached_property
    def numbering(self) -> str:
        """The style of its number, such as 一、 for 三、 and （1） for （2）."""
        return _style(self.text[: self.end_of("number")])

    @property
    def counts(self) -> set[str]:
        """Those of the counts that it begins. The first often runs on from its heading."""
        return {self.numbering, *map(_style, MAINLAND["first_count"].findall(self.text))} - {""}


def _style(number: str) -> str:
    for kind, form in NUMBER_STYLES.items():
        number = number and re.sub(kind, form, number)
    return number


def _opening(text: str) -> Opening | None:
    for phrase, teller in OPENINGS.items():
        if found := MAINLAND[phrase].match(text):
            return Opening(teller, found.end())
    firm = MAINLAND["finding_after"].match(text)
    if found := firm or MAINLAND["loose_finding"].match(text):
        is_lower = MAINLAND["lower_court"].search(found[0]) and "本院" not in found[0]
        teller = Teller.LOWER_COURT if is_lower else Teller.COURT
        return Opening(teller, found.end(), is_loose=not firm)
    return None


def read_cues(text: str, phrases: ProjectPhrases = NO_PHRASES) -> list[Cues]:
    """Every sentence of the text. A heading, or a label in 【】, is one too."""
    cutter = Cutter(Folded(text), phrases)
    return [Cues(cutter, start, end) for start, end in cutter.sentences()]


class Cutter:
    """Ends sentences where a judgment's layout or phrases do, though no full stop stands there."""

    def __init__(self, folded: Folded, phrases: ProjectPhrases) -> None:
        self.folded, self.text, self.phrases = folded, folded.text, phrases
        self.table = jurisdiction_of(self.text)
        is_free = bytearray(len(self.text) + 1)
        for at in free_ends(ANYWHERE, self.text):
            is_free[at] = True
        self.gaps = {at for at in folded.gaps if is_free[at]}
        edges = (at for found in self.table["run_in"].finditer(self.text) for at in found.span())
        self.run_ins = {at for at in edges if is_free[at]}
        self.cuts = {at for at in self.gaps if BEFORE_A_BREAK.match(self.text, at)}
        self.cuts.update(at for at in self._closers() if is_free[at])
        for label in MAINLAND["label"].finditer(self.text):
            start = label.start()
            is_apart = not start or self.text[start - 1] in "\n。】" or start in self.gaps
            if MAINLAND["heading"].fullmatch(label[1]) or (is_apart and self._opens(label.end())):
                self.cuts.update(label.span())

    def sentences(self) -> Iterator[Offsets]:
        places = iter(sorted(self.gaps | self.run_ins))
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
        for found in self.phrases.closers.finditer(self.text):
            at, limit = found.start(), max(0, found.start() - MAX_HEADING_LENGTH)
            while at > limit and at not in self.gaps and self.text[at - 1] not in "\n。，；：":
                at -= 1
            yield at if at > limit or not at else found.start()

    def _is_cut(self, start: int, at: int) -> bool:
        if self.table is not MAINLAND:
            return at in self.run_ins
        if self._title_end(start) == at:
            return True
        if at - start <= OPENING_LENGTH:
            sentence = self._from(start)
            opening, reasoning = _opening(sentence), MAINLAND["reasoning"].match(sentence)
            reach = max(opening.end if opening else 0, reasoning.end() if reasoning else 0)
            is_finished = self.text.endswith("审理终结", 0, at)
            reach = max(start + reach, self._title_end(start))
            if at < reach and self._title_end(at) <= reach and not is_finished:
                return False
        is_short = at - start < MAX_HEADING_LENGTH
        is_heading = is_short and MAINLAND["count_heading"].fullmatch(self.text, start, at)
        return bool(at in self.run_ins or is_heading or self._title_end(at) or self._opens(at))

    def _from(self, start: int) -> str:
        return re.split("(?<=。)|\n", self.text[start : start + OPENING_LENGTH], maxsplit=1)[0]

    def _title_end(self, start: int) -> int:
        """Where a heading between spaces ends, or 0."""
        for end in range(min(start + 12, len(self.text)), start, -1):
            is_apart = end in self.gaps or self.text[end : end + 1] in "\n"
            if is_apart and MAINLAND["heading"].fullmatch(self.text, start, end):
                return end
        return 0

    def _opens(self, at: int) -> bool:
        """Whether a section's opening words start here."""
        sentence = self._from(at)
        if self.phrases.openers.match(sentence):
            return True
        if (opening := _opening(sentence)) and opening.end < MAX_HEADING_LENGTH:
            return not any(gap in self.gaps for gap in range(at + 1, at + opening.end))
        turns = ("reasoning", "lower_reasoning", "closer", "signature")
        return any(MAINLAND[phrase].match(sentence) for phrase in turns)
