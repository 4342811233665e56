"""How likely some characters are as a word, and as a name. All figures are log probabilities."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.metadata import distribution
from math import log
from pathlib import Path

from annotate.formats.pseudonyms import tables

MAX_WORD = 5
UNKNOWN_CHARACTER = -16.0
LEGAL_WORD = -8.5
UNKNOWN_SURNAME, RARE_GIVEN, NEVER, RARE_SOUND = -15.0, -10.5, -24.0, -10.5
LONE_SURNAME = -14.0


class Lexicon:
    """From the dictionary of jieba, whose entries have a count and a part of speech."""

    def __init__(self) -> None:
        ranked = dict.fromkeys(tables.SURNAMES)
        self.surnames = {
            one: log(0.35 / (rank + 4)) - rank / 250 for rank, one in enumerate(ranked)
        }
        self.surnames |= dict.fromkeys(tables.COMPOUND_SURNAMES, -7.0)
        self.surnames |= dict.fromkeys(("东方", "百里", "西门", "濮阳", "南宫"), -11.0)
        self.words: dict[str, float] = {}
        given, sounds, total = Counter[str](), Counter[str](), 0
        spelled = set(tables.SOUNDS)
        for word, count, tag in _entries():
            total += count
            is_person = tag in ("nr", "nrfg") and self._looks_like_name(word, count)
            if is_person and (tag == "nrfg" or count == 3):  # the others are often cut badly
                given.update(word[1:])
            if tag == "nrt":
                sounds.update(word)
            is_by_sound = tag.startswith("nr") and len(word) > 2 and count < 500
            if len(word) <= MAX_WORD and not (is_person or (is_by_sound and spelled >= set(word))):
                self.words[word] = log(count)
        for word in self.words:
            self.words[word] -= log(total)
        self.words |= {one: max(LEGAL_WORD, self.words.get(one, -99)) for one in tables.WORDS}
        self.given = _mixed(given, tables.GIVEN, RARE_GIVEN)
        for one in tables.NOT_GIVEN:
            self.given[one] = min(self.given.get(one, RARE_GIVEN) - 2, -9.5)
        self.given |= dict.fromkeys("王李张刘陈赵吴", RARE_GIVEN - 1)
        self.given |= dict.fromkeys(tables.PLACES, UNKNOWN_CHARACTER)
        self.given |= dict.fromkeys(tables.NEVER_GIVEN, NEVER)
        self.sounds = _mixed(sounds, tables.SOUNDS, RARE_SOUND)
        self.sounds |= dict.fromkeys(tables.NOT_GIVEN.difference(tables.SOUNDS), RARE_SOUND - 2)
        self.sounds |= dict.fromkeys(f"{tables.NEVER_GIVEN}在人", NEVER)

    def _looks_like_name(self, word: str, count: int) -> bool:
        """The dictionary also tags common words as names, such as 明白 and 黄金周."""
        if word[:2] in tables.COMPOUND_SURNAMES:
            return len(word) > 2
        is_rare = count < (20 if len(word) == 2 else 300)
        return 1 < len(word) < 4 and (
            word[0] in tables.MOSTLY_SURNAMES or (is_rare and word[0] in self.surnames)
        )


def _entries() -> Iterator[tuple[str, int, str]]:
    # Importing jieba would load its taggers too.
    path = Path(str(distribution("jieba").locate_file("jieba/dict.txt")))
    for line in path.read_text(encoding="utf-8").splitlines():
        word, count, tag = line.split()
        yield word, int(count), tag


def _mixed(counts: Mapping[str, int], listed: str, least: float) -> dict[str, float]:
    total, known = sum(counts.values()), set(listed)
    shares = {
        one: 0.6 * counts.get(one, 0) / total + 0.4 * (one in known) / len(known)
        for one in {*counts, *known}
    }
    return {one: max(least, log(share)) for one, share in shares.items()}


@cache
def lexicon() -> Lexicon:
    return Lexicon()
