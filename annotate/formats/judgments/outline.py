"""Reads a judgment that is divided by headings and numbered items, as in Taiwan and Hong Kong.

A heading names the part of its item and of the items within it. A cue, at a sentence's start,
changes the part for the rest of its item. A part is a section's label, or one of these:

    finding, charge, plaintiff  an account of the facts
    first_finding               a finding, unless the facts were told or cited before
    story                       an account that no heading or cue opens
    mixed, reasons              cues tell what its items are; only `mixed` may hold a story
    citation                    it says that the facts are in an annex
    annex, table                what follows the signatures
    subheading, note            one sentence that is left out, and changes nothing
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from annotate.formats.judgments.accounts import Account
from annotate.formats.judgments.cues import Cues, Teller
from annotate.formats.judgments.sections import Label

TELLERS = {
    "finding": Teller.COURT,
    "story": Teller.COURT,
    "charge": Teller.PROSECUTION,
    "plaintiff": Teller.PLAINTIFF,
}
LABELS = {
    "story": Label.FINDING,
    "plaintiff": Label.CLAIMS,
    "mixed": Label.REASONING,
    "reasons": Label.REASONING,
    "citation": Label.PROCEDURE,
    "annex": Label.APPENDIX,
    "table": Label.APPENDIX,
}
HAS_CUES = ("header", "mixed", "reasons", *TELLERS)
# The parts after which an account's opening words only refer to that account.
NOT_AFTER = {
    "first_finding": {"finding", "citation"},
    "charge": {"finding", "citation"},
    "plaintiff": {"plaintiff"},
    "story": {*TELLERS, "citation", "evidence", "reasoning"},
}


@dataclass
class _Item:
    numbering: str
    heading: str  # the part that its heading names, or else its parent's part
    part: str  # the same, until a cue changes it


class Outline:
    """With `is_open`, the text begins inside its facts."""

    def __init__(self, sentences: Sequence[Cues], *, is_open: bool = False) -> None:
        self.labels: list[Label] = []
        first = "finding" if is_open else "header"
        self._items = [_Item("", first, first)]  # from the outermost to the present one
        self._accounts: dict[tuple[int, Teller, bool], Account] = {}
        self._account = Account(Teller.COURT)  # the last one that was added to
        self._seen: set[str] = set()  # the parts that have had a sentence
        self._last_part = first  # of those, leaving `mixed` aside
        self._judgment, self._is_signed, self._after_stop = 0, False, False
        for one in sentences:
            self._read(one)
            part = self._items[-1].part
            self.labels.append(LABELS.get(part) or Label(part))
        sure = {one.judgment for one in self._accounts.values() if not one.is_loose}
        self.accounts = [
            one for one in self._accounts.values() if not (one.is_loose and one.judgment in sure)
        ]

    def _read(self, one: Cues) -> None:
        if one.numbering:
            styles = [*(item.numbering for item in self._items), one.numbering]
            del self._items[styles.index(one.numbering) :]
            self._items.append(_Item(one.numbering, self._items[-1].part, self._items[-1].part))
        start = one.end_of("lead")
        heading, end = _first(one.table.headings, one.text, start)
        if heading == "subheading" or (heading == "table" and not self._is_signed):
            return
        if not heading and self._after_stop and len(self._items) == 1 and one.starts("title"):
            heading, end = "mixed", len(one.text)
        is_bare = bool(heading) and end == len(one.text)
        # The cells of a table look like headings.
        if heading and (self._items[0].part != "table" or heading in ("annex", "header")):
            self._read_heading(heading, is_outermost=is_bare and not one.numbering)
        self._after_stop = one.text[-1] in "。」"
        is_text = not is_bare and self._read_cue(one, end)
        part = self._items[-1].part
        if one.numbering and len(self._items) == 2 and self._items[0].part == "finding" != part:
            # Under 事實, the items that follow 二、證據 are not facts again.
            self._items[0].part = "mixed"
        self._account.is_closed = True
        if is_text and part != "mixed":
            self._seen.add(part)
            if part in TELLERS:
                self._add(one, part)
        if part != "mixed":
            self._last_part = part

    def _read_heading(self, heading: str, *, is_outermost: bool) -> None:
        if heading in ("signatures", "annex") or (heading == "order" and self._is_signed):
            self._is_signed = heading != "order"
            self._judgment += heading == "order"
            self._seen.clear()
        if is_outermost:
            self._items = [_Item("", "mixed", "mixed")]
        item = self._items[-1]
        item.heading = item.part = self._part_for(heading)

    def _part_for(self, name: str) -> str:
        part = name.removeprefix("first_")
        is_repeated = self._seen & NOT_AFTER.get(name, set()) and self._items[-1].heading != part
        return "reasoning" if is_repeated else part

    def _read_cue(self, one: Cues, start: int) -> bool:
        """Whether the sentence belongs to its item's part, as all but a note do."""
        item = self._items[-1]
        cue, _ = _first(one.table.cues, one.text, start) if item.heading in HAS_CUES else ("", 0)
        if one.is_project_closer or one.project_opener:
            item.part = "evidence" if one.is_project_closer else "finding"
        elif cue.removeprefix("first_") in TELLERS:
            # An old civil judgment's heading 事實 stands over the parties' pleadings.
            is_untold = item.part == "finding" and "finding" not in self._seen
            if item.part not in ("finding", "charge", "plaintiff") or is_untold:
                item.part = self._part_for(cue)
        elif cue and cue != "note":
            item.part = cue
        elif not cue and item.part not in TELLERS and one.starts("story", start):
            self._read_story(one, item)
        return cue != "note"

    def _read_story(self, one: Cues, item: _Item) -> None:
        if item.part != "mixed" and item.heading != "finding":
            return
        follows_facts = self._last_part in ("finding", "story")
        if not self._seen & NOT_AFTER["story"]:
            item.part = "story"
        elif follows_facts and not self._account.is_closed:
            item.part = self._last_part
        elif one.is_first and (follows_facts or item.heading == "finding"):
            self._account.may_go_on = True

    def _add(self, one: Cues, part: str) -> None:
        """Facts after the signatures are those of an attached indictment."""
        teller = Teller.PROSECUTION if self._is_signed and part == "finding" else TELLERS[part]
        new = Account(teller, self._judgment, is_loose=part == "story")
        self._account = self._accounts.setdefault((self._judgment, teller, new.is_loose), new)
        self._account.spans.append(one.span)
        self._account.story.append(one.whole)
        self._account.is_loose &= not one.has("deed")
        self._account.is_closed = False


def _first(patterns: Mapping[str, re.Pattern[str]], text: str, start: int) -> tuple[str, int]:
    """The first part whose pattern matches at `start`, and where the match ends."""
    matches = ((part, pattern.match(text, start)) for part, pattern in patterns.items())
    return next(((part, found.end()) for part, found in matches if found), ("", start))
