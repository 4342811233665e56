"""Gives each person in a judgment one pseudonym, and hides the numbers."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, product
from operator import attrgetter
from typing import Any, NamedTuple

from annotate.formats.judgments.folding import Folded
from annotate.formats.pseudonyms import tables
from annotate.formats.pseudonyms.lexicon import lexicon
from annotate.formats.pseudonyms.names import DOT, MASK, RUN, Text, find_names
from annotate.formats.pseudonyms.numbers import HIDDEN, Found, find_addresses, find_numbers

TYPES = ("name", "id", "phone", "card", "plate", "address")
MIN_WISH, MAX_WISH, MAX_WISHES = 2, 100, 1000  # characters of one, and how many of each sort
RARE_WORD = -12.5  # a log probability
BREAK = re.compile("[\r\n]")
STEMS = "甲乙丙丁戊己庚辛壬癸"
LATIN_NAME = re.compile(f"(?:{tables.ROLES})[：]?([A-Z][A-Za-z.,'-]{{4,40}}[A-Za-z])(?![0-9])")
PERSON_KEY = re.compile(
    f"{tables.ROLES}|{tables.OFFICIALS}|人员|defendant|plaintiff|victim|criminal|part(y|ies)|judge",
    re.IGNORECASE,
)
QUOTED, MAX_LABEL = 12, 120  # characters


@dataclass(frozen=True)
class Wishes:
    """The names that a person has added or spared."""

    add: Sequence[str] = ()
    spare: Sequence[str] = ()
    keep_officials: bool = False  # judges, clerks, prosecutors and lawyers


NO_WISHES = Wishes()


class Replacement(NamedTuple):
    start: int
    end: int
    new: str
    old: str
    type: str  # one of TYPES


class Pseudonyms:
    """Of one judgment: its texts, and JSON about it, such as its title and its metadata."""

    def __init__(self, texts: Iterable[str], about: Any = None, wishes: Wishes = NO_WISHES) -> None:
        proper = dict.fromkeys(texts, "")
        labels = {one: cue for one, cue in _strings_in(about) if one not in proper}
        # A title that was cut from the text may end inside a name.
        first = next(iter(proper), "")
        flat = first.replace("\n", " ")
        places = {one: flat.find(one.replace("\n", " ")) for one in labels if len(one) >= QUOTED}
        quotes = {one: at for one, at in places.items() if at >= 0}
        cues = proper | {one: cue for one, cue in labels.items() if one not in quotes}
        # A line break may stand inside a name, so it counts as a space.
        folded = {one: Folded(cue + one.replace("\n", " ")) for one, cue in cues.items()}
        prepared = [
            Text(one.text, one.gaps, raw in labels and len(raw) <= MAX_LABEL)
            for raw, one in folded.items()
        ]
        mentions = _Mentions(prepared, wishes)
        self._replacements = {
            raw: list(mentions.replacements(number, raw, one, len(cues[raw])))
            for number, (raw, one) in enumerate(folded.items())
        }
        self.found = [one for found in self._replacements.values() for one in found]
        for one, at in quotes.items():
            self._replacements[one] = clipped(self._replacements[first], at, at + len(one))

    def replacements(self, text: str) -> list[Replacement]:
        """In order, and apart. The text is one of those that were given."""
        return self._replacements[text]

    def counts(self, text: str) -> dict[str, int]:
        return dict.fromkeys(TYPES, 0) | Counter(one.type for one in self.replacements(text))

    def replaced(self, value: Any) -> Any:
        """One of the texts, or any part of `about`."""
        if isinstance(value, dict):
            after: dict[str, Any] = {}
            for key, inner in value.items():
                name = self.replaced(key)
                while name in after:
                    name += "_"
                after[name] = self.replaced(inner)
            return after
        if isinstance(value, list | tuple):
            return [self.replaced(inner) for inner in value]
        if type(value) in (str, int) and (found := self.replacements(str(value))):
            return applied(str(value), found)
        return value


def clipped(replacements: Sequence[Replacement], start: int, end: int) -> list[Replacement]:
    """For a stretch of their text. Of one that is cut, the first part gets the new words."""
    first = bisect_right(replacements, start, key=attrgetter("end"))
    last = bisect_left(replacements, end, key=attrgetter("start"))
    return [
        one._replace(
            start=max(one.start, start) - start,
            end=min(one.end, end) - start,
            new=one.new if one.start >= start else HIDDEN,
        )
        for one in replacements[first : last if start < end else first]
    ]


def applied(text: str, replacements: Iterable[Replacement]) -> str:
    pieces, reached = [], 0
    for one in replacements:
        pieces += [text[reached : one.start], one.new]
        reached = one.end
    return "".join(pieces) + text[reached:]


def _strings_in(value: Any, key: str = "") -> Iterator[tuple[str, str]]:
    """Each with its key, as the words that would stand before it in a text."""
    if isinstance(value, dict):
        for name, inner in value.items():
            yield name, ""
            yield from _strings_in(inner, name)
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from _strings_in(inner, key)
    elif type(value) in (str, int):
        yield str(value), "姓名：" if PERSON_KEY.search(key) else key and f"{key[-8:]}："


class _Mentions:
    """What is found in the folded texts."""

    def __init__(self, texts: Sequence[Text], wishes: Wishes) -> None:
        self._texts = texts
        added, self._spared = (
            {Folded(one).text for one in names} - {""} for names in (wishes.add, wishes.spare)
        )
        added = {one for one in added if any(one in text.words for text in texts)}
        aliases = {alias for text in texts for alias in _aliases(text.words)} - self._spared
        spans = find_names(texts, added=added | aliases, spared=self._spared)
        pairs = list(zip(texts, spans, strict=True))
        names = {text.words[start:end] for text, found in pairs for start, end in found}
        if wishes.keep_officials:
            self._spared |= {name for pair in pairs for name in _officials(*pair)} - added
        self._person_of = _short_forms(names - self._spared - aliases, names)
        latin = {found[1] for text in texts for found in LATIN_NAME.finditer(text.words)}
        odd = {one for one in aliases | latin if not RUN.fullmatch(one) and "XX" not in one}
        self._nicknames = {one for one in aliases | latin if not _surname(one)}
        self._found = [
            self._in(text.words, found, [*added, *odd], aliases) for text, found in pairs
        ]
        self._pseudonyms = self._name_people()

    def _in(
        self, text: str, names: Sequence[tuple[int, int]], literal: Sequence[str], aliases: set[str]
    ) -> list[tuple[Found, str]]:
        def places(words: Iterable[str]) -> Iterator[tuple[int, int]]:
            for word in sorted(words, key=lambda one: (-len(one), one)):
                yield from (found.span() for found in re.finditer(re.escape(word), text))

        quoted = [(a + 1, b - 1) for a, b in places(f"“{one}”" for one in aliases)]
        longer = [span for span in names if span[1] - span[0] > 2]
        spans = [*longer, *places(literal), *quoted, *names]
        spans += [span for span in places(self._person_of) if _stands_alone(text, *span)]
        ranked = [(one, HIDDEN * (one.end - one.start)) for one in find_numbers(text)]
        unnamed = list(text)  # a street's name does not begin inside a person's
        for start, end in names:
            unnamed[start:end] = "某" * (end - start)
        ranked += [
            *find_addresses("".join(unnamed)),
            *((Found(*span, "name"), "") for span in spans),
        ]
        taken = {at for span in places(self._spared) for at in range(*span)}
        kept, covered = [], set[int]()
        for one, new in ranked:
            inside = range(one.start, one.end)
            if covered.isdisjoint(inside) and not taken.issuperset(inside):
                covered.update(inside)
                kept.append((one, new))
        return sorted(kept)

    def _name_people(self) -> Mapping[str, str]:
        """Each name's ending, such as 某 or 某乙. None is one that the judgment has already."""
        people: dict[str, dict[str, None]] = {}
        for text, found in zip(self._texts, self._found, strict=True):
            for one, _ in found:
                if one.type == "name":
                    name = text.words[one.start : one.end]
                    name = self._person_of.get(name, name)
                    people.setdefault(self._initial(name), {})[name] = None
        everything, endings = "\n".join(text.words for text in self._texts), dict[str, str]()
        for initial, names in people.items():
            is_alone = len(names) == 1 and f"{initial}某" not in everything
            stems = ("".join(one) for size in count(1) for one in product(STEMS, repeat=size))
            free = (stem for stem in stems if f"{initial}某{stem}" not in everything)
            endings |= {name: "某" if is_alone else f"某{next(free)}" for name in names}
        return endings

    def _initial(self, name: str) -> str:
        if name in self._nicknames or not RUN.fullmatch(name) or len(name) < 2:
            return "某"
        return _surname(name) or name[0]

    def replacements(
        self, number: int, raw: str, folded: Folded, cue: int
    ) -> Iterator[Replacement]:
        """`cue` characters were put before the text."""
        for one, new in self._found[number]:
            start, end = (at - cue for at in folded.stored(one.start, one.end))
            if start < 0:
                continue
            old, words = raw[start:end], folded.text[one.start : one.end]
            if one.type == "name":
                person = self._person_of.get(words, words)
                new = self._spelled(self._initial(person), words, old) + self._pseudonyms[person]
            elif one.type == "address":
                new = self._spelled(new, words, old)
            yield Replacement(start, end, new + "".join(BREAK.findall(old)), old, one.type)

    def _spelled(self, new: str, words: str, old: str) -> str:
        """In the judgment's own script."""
        return new.translate(dict(zip(map(ord, words), "".join(old.split()), strict=False)))


def _surname(name: str) -> str:
    if DOT.search(name):
        return ""
    if len(name) > 2 and name[:2] in tables.COMPOUND_SURNAMES:
        return name[:2]
    return name[0] if name[0] in lexicon().surnames and name[0] not in "老阿" else ""


def _aliases(text: str) -> Iterator[str]:
    for found in tables.ALIAS.finditer(text):
        aliases, end = [found[1] or found[2]], found.end()
        while more := tables.MORE_ALIASES.match(text, end):
            aliases, end = [*aliases, more[1]], more.end()
        is_claim = found[0].startswith(("自称", "人称")) and (
            found[2] or found[1] in lexicon().words
        )
        yield from (one for one in aliases if len(one) > 1 and not is_claim and not _is_masked(one))


def _is_masked(name: str) -> bool:
    return any(mark in name for mark in MASK)


def _officials(text: Text, spans: Sequence[tuple[int, int]]) -> Iterator[str]:
    reached = -2
    for start, end in spans:
        is_listed = start == reached + 1 and text.words[reached] == "、"
        if is_listed or tables.OFFICIAL_BEFORE.search(text.words[max(0, start - 8) : start]):
            reached = end
            yield text.words[start:end]


def _short_forms(names: set[str], all_names: set[str]) -> dict[str, str]:
    """A given name alone, or what stands before a dot, where that can only mean one person."""
    forms = [
        (DOT.split(name)[0] if DOT.search(name) else name[len(_surname(name)) :], name)
        for name in names
    ]
    uses, words = Counter(short for short, name in forms if short != name), lexicon().words
    return {
        short: name
        for short, name in forms
        if uses[short] == 1 and short != name and len(short) > 1
        if len(short) > 2 or (words.get(short, RARE_WORD) <= RARE_WORD and short not in all_names)
    }


def _stands_alone(text: str, start: int, end: int) -> bool:
    """Unlike 国军 in 中国军队, and 东升 in 东升镇."""
    edges = (text[at - 1 : at + 1] for at in (start, end) if 0 < at < len(text))
    is_cut = end - start == 2 and any(edge in lexicon().words for edge in edges)
    return not (is_cut or tables.THING.match(text, end))
