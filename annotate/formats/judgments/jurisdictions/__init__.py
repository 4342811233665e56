"""Each jurisdiction's headings, cues and phrases, read from its table in this folder.

A table's entries are regular expressions in verbose mode, for text that has been folded. `<name>`
stands for the entry of that name under [phrases]. Of the headings or cues, the first to match
counts. `signs` and `run_in` are searched for in the whole text, so their repeats must be bounded.
"""

import re
import tomllib
from functools import cached_property
from importlib.resources import files

MIN_SIGNS = 2  # one alone may be part of a mainland story


class Jurisdiction(dict[str, re.Pattern[str]]):
    """Its phrases by name. Each is compiled when it is first used."""

    def __init__(self, name: str) -> None:
        self._table = tomllib.loads((files(__name__) / f"{name}.toml").read_text("utf-8"))
        self._table["phrases"]["heading"] = "|".join(self._table["headings"].values())

    def __missing__(self, name: str) -> re.Pattern[str]:
        return self.setdefault(name, self._compile(f"<{name}>"))

    @cached_property
    def headings(self) -> dict[str, re.Pattern[str]]:
        entries = self._table["headings"].items()
        return {part: self._compile(f"(?:{words})<heading_end>") for part, words in entries}

    @cached_property
    def cues(self) -> dict[str, re.Pattern[str]]:
        return {part: self._compile(words) for part, words in self._table["cues"].items()}

    def _compile(self, pattern: str) -> re.Pattern[str]:
        while name := re.search("<([a-z_]+)>", pattern):
            pattern = pattern.replace(name[0], f"(?:{self._table['phrases'][name[1]]})")
        return re.compile(pattern, re.VERBOSE)


MAINLAND, TAIWAN, HONG_KONG = map(Jurisdiction, ("mainland", "taiwan", "hong_kong"))


def jurisdiction_of(folded: str) -> Jurisdiction:
    """The one with the most different signs in the text. The mainland wins a tie."""

    def count_signs(one: Jurisdiction) -> int:
        return max(len(set(one["signs"].findall(folded))), MIN_SIGNS - 1)

    return max(MAINLAND, TAIWAN, HONG_KONG, key=count_signs)
