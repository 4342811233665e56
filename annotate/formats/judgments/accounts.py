"""Chooses among the accounts that a judgment gives of its facts."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from annotate.formats.judgments.cues import Cues, Teller
from annotate.formats.judgments.jurisdictions import MAINLAND
from annotate.messages import tr
from inference.errors import Message
from inference.predicate.segmenting import Offsets

RETOLD_SHARE = 0.3  # of an account's three-character strings, that a retelling has too
MIN_COMPARED = 60  # characters; a shorter account shares too few with its retelling
LAW_OR_ORDER = re.compile(
    # Taiwan's facts cite a statute to define a term: 毒品危害防制条例第2条所列之毒品.
    r"(?:法|法典|条例|通则|解释)》?(?:（?第\d+[A-Z]?章）?)?第[\d〇零一二三四五六七八九十百千]{1,8}"
    r"[A-Z]?(?:（\w{1,3}）){0,3}条(?![^，。]{0,16}(?:所[列定称规]|列管|管制|毒品))"
    r"|(?:判决|裁定)(?:如下|：)|如主文|据上论[结断]|如不服本|本[席庭][^，。]{0,8}(?:判处|[命颁下]令)"
    r"|(?<![因曾])犯[^，。]{1,20}罪，(?:累犯，)?判?处(?:有期|无期|死刑|拘役|管制|罚金)"
)

NOT_FOUND = tr("No facts were found.")
ONLY_ADDITION = tr("Only an addition such as 另查明 was found. The main account may be missing.")
LOOSE = tr("None of the usual phrases opens these facts. Check where they start and end.")
ONLY_CLAIMS = tr("No finding by the court was found, so the plaintiff's account was taken.")
IN_REASONING = tr("Some of these facts stand inside the court's reasoning. Check where they end.")
NOT_CLOSED = tr("Nothing closes the facts, so they run to the end of the text.")
BOTH_TAKEN = tr("The court's finding seems to add to an earlier account, so both were taken.")
MUCH_SHORTER = tr(
    "The court's finding is much shorter than the earlier account, which was left out."
)
NOTHING_TO_APPROVE = tr("The court approves an earlier account, but that account was not found.")
MAY_GO_ON = tr("A dated paragraph after the facts was left out. Check whether they go on there.")
HOLDS_LAW = tr("These facts hold a statute or a court's order. Check where they start and end.")
SEVERAL = tr("Facts also follow the signatures. The text may hold several documents.")


@dataclass
class Account:
    """One telling of the facts, less the evidence between its counts."""

    teller: Teller
    judgment: int = 0  # how many were signed before it in the text
    instance: int = 0  # how many lower courts' decisions were reported before it
    is_loose: bool = False  # no sure phrase opened it
    is_aside: bool = False  # it stands inside the reasoning
    is_closed: bool = False
    may_go_on: bool = False  # a dated paragraph stands after what closed it
    spans: list[Offsets] = field(default_factory=list)
    counts: set[str] = field(default_factory=set)  # the styles in which its counts are numbered
    story: list[str] = field(default_factory=list)  # folded, less openings and headings
    approval: Cues | None = None  # its sentence that says an earlier account is right


def choose(
    accounts: Sequence[Account], *, is_open: bool, is_decided: bool
) -> tuple[list[Account], list[Message]]:
    """The accounts that stand, and the reasons to doubt that choice.

    `is_decided` says that the case was judged on its merits, so that it has facts to look for.
    """
    choices = [
        choice
        for _, group in groupby(accounts, key=lambda account: account.judgment)
        if (choice := _Choice(list(group), is_decided=is_decided)).chosen
    ]
    chosen = [account for choice in choices for account in choice.chosen]
    if not chosen:
        return [], [NOT_FOUND]
    doubts = [doubt for choice in choices for doubt in choice.doubts]
    signs = [
        (ONLY_ADDITION, not is_open and all(one.teller is Teller.ADDITION for one in chosen)),
        (LOOSE, any(one.is_loose for one in chosen)),
        (IN_REASONING, any(one.is_aside for one in chosen)),
        (NOT_CLOSED, not is_open and not chosen[-1].is_closed),
        (MAY_GO_ON, any(one.may_go_on for one in chosen)),
        (HOLDS_LAW, any(LAW_OR_ORDER.search(text) for one in chosen for text in one.story)),
        (SEVERAL, len(choices) > 1),
    ]
    doubts += [doubt for doubt, is_seen in signs if is_seen]
    return chosen, list({doubt["en"]: doubt for doubt in doubts}.values())


class _Choice:
    """A higher teller's account replaces a lower one's, unless it approves it or adds to it."""

    def __init__(self, accounts: Sequence[Account], *, is_decided: bool) -> None:
        self.chosen: list[Account] = []
        self.doubts: list[Message] = []
        self._last: Account | None = None  # of the chosen that are no additions
        self._told: set[str] = set()  # their three-character strings
        self._length = 0
        self._passed_over: Account | None = None
        self._is_approved = False
        is_sure = any(_is_sure(account) for account in accounts)
        for account in accounts:
            if (account.story or account.approval) and not (account.is_loose and is_sure):
                self._weigh(account)
        if not self._last and self._passed_over and is_decided:
            self.chosen.insert(0, self._passed_over)
            self.doubts.append(ONLY_CLAIMS)

    def _weigh(self, account: Account) -> None:
        last = self._last
        if account.teller is Teller.ADDITION:
            self.chosen.append(account)
        elif account.teller is Teller.PLAINTIFF or (last and account.teller > last.teller):
            self._passed_over = account
        else:
            if account.approval:
                self._approve(account)
            if account.story:
                if self._last and _rank(account) < _rank(self._last):
                    self._supersede(self._last, account)
                self._take(account)
            self._passed_over = None

    def _approve(self, account: Account) -> None:
        assert account.approval
        self._is_approved = True
        meant = self._passed_over
        if meant and (not self._last or meant.teller is not Teller.PLAINTIFF):
            self._take(meant)
            if meant.teller is Teller.PLAINTIFF and account.approval.has("lower_court"):
                self.doubts.append(NOTHING_TO_APPROVE)
        elif not self._last and not account.story and account.approval.has("date"):
            # The approval itself tells the story: 原判认定张某于……盗窃的事实清楚。
            account.spans.append(account.approval.span)
            account.story.append(account.approval.story)
        elif not self._last:
            self.doubts.append(NOTHING_TO_APPROVE)

    def _supersede(self, earlier: Account, account: Account) -> None:
        shared = sum(gram in self._told for gram in _grams(account.story))
        is_retold = shared >= RETOLD_SHARE * len(self._told)
        is_later = account.is_aside or MAINLAND["aftermath"].match(account.story[0])
        is_courts = earlier.teller is not Teller.PROSECUTION and self._length >= MIN_COMPARED
        if not is_retold and (self._is_approved or is_later or is_courts):
            self.doubts += [] if self._is_approved else [BOTH_TAKEN]
            return
        if self._length >= MIN_COMPARED and sum(map(len, account.story)) * 3 < self._length:
            self.doubts.append(MUCH_SHORTER)
        # A lower court's additions go with its account.
        self.chosen = [
            one
            for one in self.chosen
            if one.teller is Teller.ADDITION and earlier.teller is Teller.PROSECUTION
        ]
        self._told, self._length, self._is_approved = set(), 0, False

    def _take(self, account: Account) -> None:
        self.chosen.append(account)
        self._last = account
        self._told |= _grams(account.story)
        self._length += sum(map(len, account.story))


def _is_sure(account: Account) -> bool:
    is_main = account.teller not in (Teller.ADDITION, Teller.PLAINTIFF)
    return is_main and bool(account.story) and not account.is_loose


def _rank(account: Account) -> tuple[int, int]:
    """The most trusted is the least."""
    return account.teller, -account.instance


def _grams(sentences: Iterable[str]) -> set[str]:
    return {text[at : at + 3] for text in sentences for at in range(len(text) - 2)}
