"""Gives each sentence of a mainland judgment its section, by its cues and by what stands around it.

The usual order is below. An appeal runs through the middle row for each court.

    header  parties  procedure
    charge or claims  defence  finding  evidence  reasoning  order
    signatures
"""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise

from annotate.formats.judgments.accounts import Account
from annotate.formats.judgments.cues import Cues, Opening, Teller, Turn
from annotate.formats.judgments.jurisdictions import MAINLAND
from annotate.formats.judgments.sections import Label

TELLERS_LABELS = {Teller.PROSECUTION: Label.CHARGE, Teller.PLAINTIFF: Label.CLAIMS}
HEADINGS_TELLERS = {
    "charge": Teller.PROSECUTION,
    "lower_finding": Teller.LOWER_COURT,
    "finding": Teller.COURT,
    "mixed": Teller.COURT,
}
FIRM_TURNS = (Turn.CLOSER, Turn.LOWER_REASONING, Turn.REASONING)
FRONT = (Label.HEADER, Label.PARTIES, Label.PROCEDURE)
PLEADINGS = (Label.CLAIMS, Label.DEFENCE)
COURTS = (Teller.COURT, Teller.LOWER_COURT, Teller.ADDITION)


class State(Enum):
    OUTSIDE = auto()
    FACTS = auto()
    AFTER_EVIDENCE = auto()  # the story may go on at any date
    EVIDENCE_LIST = auto()  # it may go on at its next count
    REASONING = auto()  # that of the court which writes


class Landmark(Enum):
    """A sentence whose meaning hardly depends on its place."""

    CLOSER = auto()
    ADDITION = auto()
    COUNT = auto()
    OTHER = auto()  # an opening, a pleading or an exhibit
    LOWER_REASONING = auto()
    REASONING = auto()


class Labelling:
    """With `is_open`, the text begins inside its facts."""

    def __init__(self, sentences: Sequence[Cues], *, is_open: bool = False) -> None:
        self.labels: list[Label] = []
        self.accounts = [Account(Teller.ADDITION)]
        self._main = self.accounts[0]  # the last that is no addition
        self._label = Label.FINDING if is_open else Label.HEADER
        self._state = State.FACTS if is_open else State.OUTSIDE
        self._is_appeal = self._is_told = False
        self._judgment = self._instance = 0
        self._after_aside = State.OUTSIDE
        turns = [
            after.is_first
            for one, after in pairwise(sentences)
            if one.text.endswith("。") and (after.is_introduced or after.turn in FIRM_TURNS)
        ]
        self._has_paragraphs = sum(turns) * 2 > len(turns)
        self._last_reasoning = max(
            (one.span for one in sentences if one.turn is Turn.REASONING), default=(0, 0)
        )
        following = [*sentences[1:], None]
        for one, after, ahead in zip(sentences, following, _ahead(sentences), strict=False):
            self._read(one, after, ahead)
            self.labels.append(self._label)

    @property
    def _account(self) -> Account:
        return self.accounts[-1]

    def _read(self, one: Cues, after: Cues | None, ahead: Landmark | None) -> None:
        if one.heading is not None:
            self._read_heading(one.heading)
            return
        if self._approves(one):
            self._note_approval(one)
        elif one.opening and self._may_open(one, one.opening, after):
            self._open(one.opening.teller, is_loose=one.opening.is_loose, by=one)
        elif one.is_project_closer and self._state is State.FACTS and not one.turn:
            self._leave(Label.EVIDENCE, State.EVIDENCE_LIST)
        elif one.turn and self._turns(one, one.turn, after, ahead):
            self._turn(one, one.turn)
        elif self._state is State.FACTS:
            self._read_story(one)
        elif self._state in (State.AFTER_EVIDENCE, State.EVIDENCE_LIST):
            self._read_evidence(one, ahead)
        elif self._needs_story(one, ahead):
            if self._main.teller in COURTS and self._main.story:
                self._resume()
            else:
                self._open(Teller.COURT, is_loose=True)
        elif self._label in FRONT:
            self._read_front(one)
        elif one.is_first and one.starts("dated") and one.span < self._last_reasoning:
            self._account.may_go_on |= self._main.teller is Teller.COURT
        if self._state is State.FACTS:
            self._account.spans.append(one.span)
            self._account.counts |= one.counts
            if one.story and not MAINLAND["count_heading"].fullmatch(one.text.rstrip("：。")):
                self._account.story.append(one.story)
                self._is_told |= self._account.teller is not Teller.PLAINTIFF

    def _starts_paragraph(self, one: Cues) -> bool:
        """In a text without paragraph breaks, every sentence counts as a paragraph's first."""
        return one.is_first or not self._has_paragraphs

    def _read_heading(self, name: str) -> None:
        if name in HEADINGS_TELLERS:
            self._open(HEADINGS_TELLERS[name], is_loose=name == "mixed")
        elif name:
            state = State.REASONING if name == "reasoning" else State.OUTSIDE
            self._leave(Label(name.removeprefix("lower_")), state)

    def _read_front(self, one: Cues) -> None:
        if self._label is Label.HEADER and one.starts("parties"):
            self._label = Label.PARTIES
        if one.has("procedure") and self._starts_paragraph(one):
            self._label = Label.PROCEDURE

    def _approves(self, one: Cues) -> bool:
        if self._state is State.REASONING or self._label is Label.SIGNATURES:
            return False
        is_courts = one.turn is Turn.CLAIMS and one.starts("court_speaks")
        if not (is_courts or one.turn in (None, Turn.CLOSER, Turn.EVIDENCE)) or not one.points_back:
            return False
        is_pleaded = self._label in PLEADINGS and not one.is_first and "本院" not in one.text
        return not is_pleaded or one.starts("court_speaks")

    def _note_approval(self, one: Cues) -> None:
        is_lower = one.opening and one.opening.teller is Teller.LOWER_COURT
        is_lower = is_lower and "本院" not in one.text and "二审" not in one.text
        teller = Teller.LOWER_COURT if is_lower else Teller.COURT
        if self._main.teller is not teller or self._main.instance != self._instance:
            self._open(teller)
        self._main.approval = one
        self._leave(Label.FINDING, State.AFTER_EVIDENCE)

    def _may_open(self, one: Cues, opening: Opening, after: Cues | None) -> bool:
        teller, is_first = opening.teller, self._starts_paragraph(one)
        in_story = self._state is State.FACTS and bool(self._account.story)
        in_finding = in_story and self._account.teller in COURTS
        if one.project_opener:
            return not in_finding or self._account.teller is Teller.LOWER_COURT
        if self._label is Label.SIGNATURES and not (one.is_introduced and is_first):
            return False
        if one.starts("about_the_facts", opening.end):
            return False
        if opening.is_loose:
            is_announced = "本院" in one.text[: opening.end] and one.text[opening.end - 1] == "："
            is_free = self._state is State.OUTSIDE and self._label is not Label.REASONING
            return self._state is not State.REASONING and is_first and (is_announced or is_free)
        if teller is Teller.ADDITION:
            is_argued = self._state is State.REASONING or self._label in PLEADINGS
            return is_first or not is_argued
        if teller is Teller.COURT:
            # 经审查查明 within a paragraph may report an office's or an arbitrator's finding.
            is_reported = not is_first and (in_story or self._label in PLEADINGS)
            return not is_reported or bool(
                MAINLAND["names_this_court"].search(one.text, 0, opening.end)
            )
        if teller is Teller.PLAINTIFF:
            return not (self._is_appeal or self._is_told)
        if self._state is State.REASONING and (self._is_told or not one.is_introduced):
            return False
        if teller is Teller.LOWER_COURT:
            return self._may_open_lower(one, opening, in_story=in_story)
        return self._may_open_charge(one, opening, after, in_finding=in_finding)

    def _may_open_charge(
        self, one: Cues, opening: Opening, after: Cues | None, *, in_finding: bool
    ) -> bool:
        is_first = self._starts_paragraph(one)
        is_named = one.starts("names_the_crime", opening.end)
        if one.is_introduced and not is_named:
            return is_first or not (in_finding or self._label is Label.DEFENCE)
        if is_named or one.has("formality") or one.has("objection"):
            # It names the crime, and the story may start with the next sentence.
            if self._is_told or one.has("procedure") or not after:
                return False
            is_story = _is_narrative(after) and not after.has("courts_words")
            is_story = is_story and not after.has("procedure")
            return is_story or after.starts("count_heading") or one.has("announcement")
        return not self._is_told or (is_first and one.has("date"))

    def _may_open_lower(self, one: Cues, opening: Opening, *, in_story: bool) -> bool:
        is_first, words = self._starts_paragraph(one), one.text[: opening.end]
        is_this_case = bool(MAINLAND["lower_court"].search(words))
        # Among the facts, another court's finding is itself a fact of the case.
        if in_story and (self._main.teller in COURTS or not (one.is_first or is_this_case)):
            return False
        if self._label is Label.EVIDENCE and self._is_told and not is_this_case:
            return False
        is_disputed = one.has("objection")
        if self._label in PLEADINGS:
            # An appellant quotes the finding in order to dispute it.
            is_set_out = one.text[opening.end :].lstrip("的基本案件事实如下").startswith("：")
            if one.numbering or not is_first or (is_disputed and not is_set_out):
                return False
            is_dated = bool(MAINLAND["dated"].match(one.story))
            return "查明" in words or (
                one.is_introduced and (one.is_first or is_set_out or is_dated)
            )
        if one.is_introduced:
            return True
        is_new = is_first and not one.numbering and self._main.teller is not opening.teller
        return is_new and not (is_disputed or one.has("formality"))

    def _open(self, teller: Teller, *, is_loose: bool = False, by: Cues | None = None) -> None:
        is_aside = by is not None and self._state is State.REASONING
        if by and is_aside and self._starts_paragraph(by):
            is_aside = by.span > self._last_reasoning or not MAINLAND["names_this_court"].search(
                by.text
            )
        elif by and teller is Teller.ADDITION and self._label is Label.REASONING:
            is_aside = not by.is_first
        if self._state is State.FACTS and teller is Teller.ADDITION:
            is_aside = self._account.is_aside
        else:
            self._after_aside = self._state
        self._account.is_closed = True
        self.accounts.append(Account(teller, self._judgment, self._instance, is_loose, is_aside))
        if teller is not Teller.ADDITION:
            self._main = self._account
        self._resume()

    def _resume(self) -> None:
        self._label = TELLERS_LABELS.get(self._account.teller, Label.FINDING)
        self._state, self._account.is_closed = State.FACTS, False

    def _leave(self, label: Label, state: State) -> None:
        if label is Label.SIGNATURES and self._label is not label:
            self._judgment += 1
            self._is_told = False
        self._label, self._state, self._account.is_closed = label, state, True

    def _turns(self, one: Cues, turn: Turn, after: Cues | None, ahead: Landmark | None) -> bool:
        """Whether the sentence begins another section. The story may use the same words."""
        if self._label is Label.SIGNATURES:
            return False
        if self._state is State.REASONING:
            return turn in (Turn.ORDER, Turn.SIGNATURE)
        if self._label in FRONT:
            is_front = turn in (Turn.SUIT, Turn.DEFENCE, Turn.EVIDENCE, Turn.ANALYSIS)
            return not is_front and not (turn is Turn.CLAIMS and one.has("procedure"))
        if self._state is not State.FACTS:
            is_listed = self._state is State.EVIDENCE_LIST and self._label is Label.EVIDENCE
            is_reported = turn in (Turn.EXCUSE, Turn.CLAIMS, Turn.SUIT, Turn.OPINION, Turn.ORDER)
            return not (is_listed and is_reported and ahead is Landmark.CLOSER)
        return one.is_project_closer or self._ends_story(one, turn, after, ahead)

    def _ends_story(
        self, one: Cues, turn: Turn, after: Cues | None, ahead: Landmark | None
    ) -> bool:
        teller = self._main.teller
        is_closed_later = ahead in (Landmark.CLOSER, Landmark.ADDITION, Landmark.COUNT)
        goes_on = after is not None and _is_narrative(after)
        # An earlier case is part of the story if the teller's reasoning is still to come.
        reasoning = Landmark.LOWER_REASONING if teller is Teller.LOWER_COURT else Landmark.REASONING
        is_earlier = is_closed_later or (teller in COURTS and ahead is reasoning)
        if turn in (Turn.EXCUSE, Turn.CLAIMS):
            return self._is_pleading(one, turn, goes_on=goes_on, is_closed_later=is_closed_later)
        if turn is Turn.SUIT:
            if one.has("appeal") or not one.has("prayer"):
                return teller is Teller.LOWER_COURT and not (is_earlier or goes_on)
            is_this_case = teller is Teller.LOWER_COURT or not one.has("date")
            is_last = ahead is not None and not (goes_on or is_closed_later)
            return is_this_case and is_last and teller is not Teller.PROSECUTION
        if turn in (Turn.OPINION, Turn.ORDER, Turn.SIGNATURE):
            is_reported = one.starts("lower_order") or (one.is_first and turn is Turn.OPINION)
            is_tellers = teller is Teller.LOWER_COURT and is_reported and ahead is not reasoning
            return self._account.is_aside or is_tellers or not is_earlier
        if turn is Turn.LOWER_REASONING:
            return not (teller is Teller.COURT and is_closed_later and not one.is_first)
        if turn is Turn.ANALYSIS:
            is_within = is_closed_later and not self._starts_paragraph(one)
            return not (is_within or one.starts("count_heading"))
        return True

    def _is_pleading(self, one: Cues, turn: Turn, *, goes_on: bool, is_closed_later: bool) -> bool:
        """辩称 is the defence if it speaks to the court, and else something that happened."""
        is_formal = one.text[one.end_of(turn.phrase) :][:1] in "：，"
        if one.has("trial_words") or (is_formal and self._starts_paragraph(one)):
            return not (goes_on and is_closed_later)
        if self._main.teller not in COURTS:
            return (is_formal or self._starts_paragraph(one)) and not goes_on
        return (is_formal or one.is_first) and not (goes_on or is_closed_later)

    def _turn(self, one: Cues, turn: Turn) -> None:
        label, state = turn.label, State.OUTSIDE
        in_account = self._state not in (State.OUTSIDE, State.REASONING)
        if turn is Turn.REASONING:
            state = State.REASONING
        elif self._account.is_aside and in_account and label is not Label.ORDER:
            label, state = Label.REASONING, self._after_aside
        elif turn in (Turn.CLOSER, Turn.EVIDENCE) and in_account:
            is_list = one.starts("list_follows") or bool(one.numbering)
            is_list = is_list or (self._state is State.EVIDENCE_LIST and turn is Turn.EVIDENCE)
            is_list = is_list and not one.text.startswith(("上述证据", "以上证据"))
            state = State.EVIDENCE_LIST if is_list else State.AFTER_EVIDENCE
        elif turn is Turn.SUIT and self._state is State.FACTS and not one.has("appeal"):
            state = State.AFTER_EVIDENCE
        elif turn is Turn.ACCUSER_ARGUES and in_account:
            state = State.EVIDENCE_LIST
        if turn is Turn.CLAIMS and one.has("appeal"):
            self._is_appeal = True
        if turn in (Turn.LOWER_REASONING, Turn.OPINION, Turn.ORDER):
            self._instance += 1
        self._leave(label, state)

    def _read_story(self, one: Cues) -> None:
        account = self._account
        if account.is_aside:
            is_next = self._starts_paragraph(one) and not (one.numbering or _is_narrative(one))
            if (account.story and is_next) or one.has("inference"):
                self._leave(Label.REASONING, self._after_aside)
        elif account.story and not one.starts("dated"):
            is_charge = self._main.teller is Teller.PROSECUTION or self._main is self.accounts[0]
            if is_charge and one.has("conclusion"):
                self._leave(Label.CHARGE, State.EVIDENCE_LIST)
            elif self._main.teller is Teller.PROSECUTION and one.starts("plea"):
                self._leave(Label.DEFENCE, State.OUTSIDE)
            elif account.teller is Teller.PLAINTIFF and one.has("prayer"):
                self._leave(Label.CLAIMS, State.OUTSIDE)

    def _read_evidence(self, one: Cues, ahead: Landmark | None) -> None:
        is_list = self._state is State.EVIDENCE_LIST
        is_told = not one.has("testimony")
        is_dated = is_told and one.starts("dated")
        is_count = one.numbering in self._main.counts or one.numbering in self._account.counts
        is_exhibit = one.starts("exhibit")
        if one.starts("count_heading") or (is_count and is_dated and _is_deed(one)):
            goes_on = True
        elif one.starts("aftermath") and is_told and not one.has("conclusion"):
            goes_on = not is_list or (one.is_first and self._label is Label.EVIDENCE)
        elif is_exhibit:
            goes_on, self._state = False, State.EVIDENCE_LIST
        elif not is_list:
            # The court's additions follow an approval, unless the sentence only repeats it.
            is_added = self._label is Label.FINDING and not one.is_first
            is_added = (is_added or ahead is Landmark.CLOSER) and not one.has("courts_words")
            is_next = is_count and self._label is not Label.CLAIMS
            goes_on = is_dated or is_next or (is_added and is_told)
        else:
            # A witness's statement has dates too. Exhibits are numbered 1, 2, 3, not 一, 二, 三.
            is_worded = bool(one.numbering) and "1" not in one.numbering
            is_next = is_dated or (is_count and is_told and self._label is Label.EVIDENCE)
            goes_on = (is_worded and is_next) or self._needs_story(one, ahead)
        if goes_on:
            self._resume()

    def _needs_story(self, one: Cues, ahead: Landmark | None) -> bool:
        """Whether this can start the story that a later 上述事实 refers to."""
        is_closed_later = ahead is Landmark.CLOSER or (ahead is Landmark.COUNT and one.numbering)
        if not (is_closed_later and self._starts_paragraph(one)):
            return False
        if self._label in (Label.HEADER, Label.PARTIES, Label.ORDER, Label.SIGNATURES):
            return False
        is_dated = one.starts("dated") and not one.has("testimony")
        if self._label in PLEADINGS and one.numbering and one.numbering not in self._main.counts:
            return False
        return one.starts("count_heading") or (is_dated and not one.has("procedure"))


def _is_narrative(one: Cues) -> bool:
    return one.turn is None and (one.starts("dated") or one.starts("narrative"))


def _is_deed(one: Cues) -> bool:
    """Whether a dated sentence tells an act, not an exhibit such as 2031年3月的扣押清单."""
    return not one.starts("exhibit") or "被告人" in one.text or "上诉人" in one.text


def _ahead(sentences: Sequence[Cues]) -> list[Landmark | None]:
    """The next landmark after each sentence."""
    ahead: list[Landmark | None] = [None]
    for one in reversed(sentences[1:]):
        ahead.append(_landmark(one) or ahead[-1])
    return ahead[::-1]


def _landmark(one: Cues) -> Landmark | None:
    if one.turn is Turn.REASONING or one.heading == "reasoning":
        return Landmark.REASONING
    if one.turn is Turn.LOWER_REASONING:
        return Landmark.LOWER_REASONING
    if one.turn is Turn.CLOSER or one.is_project_closer:
        return Landmark.CLOSER
    if one.opening and not one.opening.is_loose and one.is_introduced:
        return Landmark.ADDITION if one.opening.teller is Teller.ADDITION else Landmark.OTHER
    is_claim = one.turn is Turn.CLAIMS and one.has("trial_words")
    if one.points_back or one.turn is Turn.DEFENCE or is_claim:
        return Landmark.OTHER
    if not one.numbering:
        return None
    if one.starts("count_heading") or (one.starts("dated") and _is_deed(one)):
        return None if one.has("testimony") else Landmark.COUNT
    return Landmark.OTHER if one.starts("exhibit") else None
