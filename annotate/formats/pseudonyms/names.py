"""Finds names, by choosing each clause's likeliest division into words and names.

A name's score is that of its spelling, with a bonus for the words around it. A name that has been
found once costs little elsewhere in its judgment, so the clauses that hold it are divided again.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from annotate.formats.pseudonyms import tables
from annotate.formats.pseudonyms.lexicon import (
    LONE_SURNAME,
    MAX_WORD,
    RARE_GIVEN,
    RARE_SOUND,
    UNKNOWN_CHARACTER,
    UNKNOWN_SURNAME,
    lexicon,
)

HAN = "\u3400-\u9fff\U00020000-\U000323af"
DOTS = "·•・‧∙"
RUN = re.compile(f"[{HAN}]+(?:[{DOTS}][{HAN}]+)*")
DOT = re.compile(f"[{DOTS}]")
MASK = "某〇×X*"
MASKED = re.compile(f"[{HAN}][{MASK}]+[甲乙丙丁戊己庚辛壬癸]?")
COUNTING = re.compile("(?<=[0-9一二两三四五六七八九十几多数各该这那每余老小姓])")
LINKS = ("、", "和", "与", "及")
MAX_SOUNDS = 7  # on each side of a dot

AFTER_ROLE, AFTER_PERSON, AFTER_VERB, AT_START, ELSEWHERE = 1.0, -1.0, -3.5, -3.5, -7.0
BEFORE_SURE, BEFORE_VERB, AT_END, BEFORE_THING, ACROSS_GAP = 4.0, 1.5, 1.5, -12.0, -6.0
ONE_GIVEN, TWO_GIVEN, TWO_SURNAMES, BY_SOUND, KNOWN = -1.2, -0.4, -6.0, -5.0, -3.0
SELDOM_LAST, WORD_AS_GIVEN, LONG_BY_SOUND = -3.0, 1.5, 4.0
# The least that the characters of a name by sound may score, on average and at its end.
DOTTED_SOUND, USUAL_SOUND, COMMON_SOUND, LAST_SOUND = -9.5, -8.0, -6.2, -8.5

Span = tuple[int, int]


class Text(NamedTuple):
    """Folded, and so without spaces."""

    words: str
    gaps: Collection[int] = ()  # where spaces and line breaks stood
    is_label: bool = False  # a title, a file's name or a field, which often begins with a name


def find_names(
    texts: Sequence[Text], *, added: Collection[str] = (), spared: Collection[str] = ()
) -> list[list[Span]]:
    """The mentions in each of one judgment's texts, in order."""
    readers = [_Reader(text, spared) for text in texts]
    known: set[str] = set()
    for _ in range(3):
        for reader in readers:
            reader.read(known)
        before, known = known, _settled(readers) | set(added)
        if known == before:
            break
    for reader in readers:
        reader.read(known, only_known=True)
    return [reader.mentions() for reader in readers]


def _settled(readers: Sequence["_Reader"]) -> set[str]:
    """Decides where each name ends, from all its mentions together."""
    lex = lexicon()
    found = Counter(one.words[slice(*span)] for one in readers for span in one.mentions())
    everything, names = "\n".join(one.words for one in readers), set()
    following = defaultdict[str, list[str]](list)
    for match in re.finditer(f"(?=([{HAN}]{{2}})(.{{0,2}}))", everything):
        if match[1] in found:
            following[match[1]].append(match[2])
    for name, count in found.items():
        shorter, last, after = name[:-1], name[-1], following[name]
        is_word = lex.words.get(last, UNKNOWN_CHARACTER) > lex.given.get(last, RARE_GIVEN) - 2
        if shorter in found and (last in tables.NOT_GIVEN or (is_word and found[shorter] > count)):
            continue
        # Every mention goes on with one character, and they differ after it.
        nexts = {one[:1] for one in after}
        is_unfinished = (
            len(nexts) == 1 and nexts <= lex.given.keys() and nexts.isdisjoint("的等在与")
        )
        is_longer = is_unfinished and len(set(after)) > (1 if nexts <= tables.ALSO_GIVEN else 2)
        names.add(name + after[0][0] if is_longer else name)
    return names


def _as_last(character: str) -> float:
    return SELDOM_LAST if character in tables.SELDOM_LAST else 0.0


class _Reader:
    def __init__(self, text: Text, spared: Collection[str]) -> None:
        self.words, self._gaps, self._spared, self._lex = text.words, text.gaps, spared, lexicon()
        self._runs = [found.span() for found in RUN.finditer(self.words)]
        self._found: dict[Span, list[Span]] = {}
        self._basis: dict[Span, object] = {}  # what each run was last divided with
        self._masked = {found.start(): found.end() for found in MASKED.finditer(self.words)}
        start = AFTER_PERSON if text.is_label else AT_START
        self._before = dict.fromkeys([*text.gaps, *(first for first, _ in self._runs)], start)
        for pattern, score in ((tables.TAKES_PERSON, AFTER_VERB), (tables.PERSON, AFTER_PERSON)):
            self._before |= {found.end(1): score for found in pattern.finditer(self.words)}
        self._before |= {found.end(): AFTER_ROLE for found in tables.ROLE.finditer(self.words)}

    def mentions(self) -> list[Span]:
        return [span for run in self._runs for span in self._found.get(run, ())]

    def read(self, known: Collection[str], *, only_known: bool = False) -> None:
        people = [*self.mentions(), *self._masked.items()]
        listed = {end + 1 for _, end in people if self.words.startswith(LINKS, end)}
        listing = {start - 1 for start, _ in people if self.words.endswith(LINKS, 0, start)}
        lengths, words = {len(name) for name in known}, self.words
        initials = {name[0] for name in known}
        for run in self._runs:
            places = range(run[0], run[1] + 1)
            names = {
                (at, at + length)
                for at in places[:-1]
                if words[at] in initials
                for length in lengths
                if at + length <= run[1] and words[at : at + length] in known
            }
            basis = names, listed.intersection(places), listing.intersection(places)
            is_stale = only_known and not names.issuperset(self._found[run])
            if self._basis.get(run) != basis or is_stale:
                self._basis[run] = basis
                self._found[run] = self._divide(run, *basis, only_known=only_known)

    def _divide(
        self, run: Span, known: set[Span], listed: set[int], listing: set[int], *, only_known: bool
    ) -> list[Span]:
        (first, last), text, words = run, self.words, self._lex.words
        best: list[tuple[float, int, bool]] = [(0.0, 0, False)] + [(-1e9, 0, False)] * (
            last - first
        )
        known_ends = defaultdict[int, list[int]](list)
        for start, end in known:
            known_ends[start].append(end)

        def offer(start: int, end: int, score: float, is_name: bool = False) -> None:
            if (total := best[start - first][0] + score) > best[end - first][0]:
                best[end - first] = total, start, is_name

        for at in range(first, last):
            before = max(self._before.get(at, ELSEWHERE), AFTER_ROLE if at in listed else -99)
            offer(at, at + 1, self._alone(at, before))
            for end in range(at + 2, min(at + MAX_WORD, last) + 1):
                if score := words.get(text[at:end]):
                    offer(at, end, score + ACROSS_GAP * (at + 1 in self._gaps))
            if at in self._masked:
                offer(at, min(self._masked[at], last), -2.0)
                continue
            for end in known_ends.get(at, ()):
                # Only a name that is also a word, as 金华 is, can be rejected by its context.
                is_word = text[at:end] in words
                around = before + self._after(end, before) if is_word else 0
                offer(at, end, KNOWN + 4 * (end - at - 2) + around, True)
            for end, score in () if only_known else self._spellings(at, last, before):
                is_title = text[at + 1 : end] in tables.TITLES
                if is_title or end - 1 in self._masked or text[at:end] in self._spared:
                    continue
                after = BEFORE_SURE if end in listing else self._after(end, before)
                is_cut = any(inner in self._gaps for inner in range(at + 1, end))
                is_spaced = is_cut and before < AFTER_ROLE
                offer(at, end, score + before + after + ACROSS_GAP * is_spaced, True)
        spans, end = [], last
        while end > first:
            _, start, is_name = best[end - first]
            spans += [(start, end)] * is_name
            end = start
        return spans[::-1]

    def _alone(self, at: int, before: float) -> float:
        """One character as a word. A surname seldom is one, so 王胜利 is not 王 and 胜利."""
        character = self.words[at]
        if character in DOTS:
            return 2 * UNKNOWN_CHARACTER
        surnames = tables.OFTEN_SURNAMES if before > ELSEWHERE else tables.MOSTLY_SURNAMES
        if character in surnames and not COUNTING.match(self.words, at):
            return LONE_SURNAME
        return self._lex.words.get(character, UNKNOWN_CHARACTER)

    def _spellings(self, at: int, last: int, before: float) -> Iterator[tuple[int, float]]:
        """Where a name that starts here could end, and how likely its characters are."""
        text, lex = self.words, self._lex
        is_expected = before >= AFTER_PERSON
        surnames = [(1, lex.surnames.get(text[at], UNKNOWN_SURNAME if is_expected else None))]
        if text[at : at + 2] in tables.COMPOUND_SURNAMES:
            surnames.append((2, lex.surnames[text[at : at + 2]]))
        elif text[at] in lex.surnames and (second := lex.surnames.get(text[at + 1 : at + 2])):
            surnames.append((2, lex.surnames[text[at]] + second + TWO_SURNAMES))
        for length, score in surnames:
            given = text[at + length : min(last, at + length + 2)]
            if score is None or not given or given[0] in DOTS:
                continue
            score += lex.given.get(given[0], RARE_GIVEN)
            yield at + length + 1, score + ONE_GIVEN + _as_last(given[0])
            if len(given) == 2 and given[1] not in DOTS:
                score += lex.given.get(given[1], RARE_GIVEN) + TWO_GIVEN
                is_word = given in lex.words and given not in tables.WORDS
                yield at + length + 2, score + (WORD_AS_GIVEN if is_word else _as_last(given[1]))
        if before > ELSEWHERE or DOT.search(text, at + 1, min(last, at + MAX_SOUNDS + 1)):
            yield from self._by_sound(at, last, is_expected)

    def _by_sound(self, at: int, last: int, is_expected: bool) -> Iterator[tuple[int, float]]:
        """A dot is nearly proof of a name. Without one, the sounds must be usual."""
        if self.words[at] == "日" and self.words[at - 1 : at].isdigit():
            return
        score, part, dots = 0.0, 0, 0
        for end, character in enumerate(self.words[at : min(last, at + 4 * MAX_SOUNDS)], at + 1):
            if character in DOTS and part:
                part, dots = 0, dots + 1
                continue
            sound = self._lex.sounds.get(character, RARE_SOUND)
            sound = max(sound, LAST_SOUND) if dots and character in tables.GIVEN else sound
            score, part = score + sound, part + 1
            if part > MAX_SOUNDS or character in DOTS:
                return
            least = DOTTED_SOUND if dots else USUAL_SOUND if is_expected else COMMON_SOUND
            is_closed = end == last or sound >= LAST_SOUND
            is_long_enough = part > (1 if dots or is_expected else 2)
            if score > least * (end - at - dots) and is_closed and is_long_enough:
                # Any sound could be the last, so what follows counts twice.
                ending = max(0, self._after(end, ELSEWHERE))
                yield end, score + BY_SOUND + LONG_BY_SOUND * (end - at > 3) + ending

    def _after(self, end: int, before: float) -> float:
        text = self.words
        is_signed = before == AFTER_ROLE and tables.AFTER_SIGNATURE.match(text, end)
        if text.startswith("》", end):
            return BEFORE_THING
        if is_signed or tables.SEX.match(text, end):
            return 2 * BEFORE_SURE
        if tables.SURELY_AFTER_PERSON.match(text, end):
            return BEFORE_SURE
        if before < AFTER_PERSON and tables.HAMLET.match(text, end):
            return BEFORE_THING
        if end in self._gaps or not RUN.match(text[end : end + 1]):
            return BEFORE_THING if text.startswith("KTV", end) else AT_END
        if before < AFTER_ROLE and (
            tables.THING.match(text, end) or tables.THING.match(text, end - 1)
        ):
            return BEFORE_THING if before < AFTER_PERSON else BEFORE_THING / 3
        is_verb = tables.AFTER_PERSON.match(text, end) or tables.ROLE.match(text, end)
        if is_verb:
            return BEFORE_VERB
        is_near_thing = before < AFTER_PERSON and tables.THING.match(text, end + 1)
        return BEFORE_THING / 2 if is_near_thing and text[end] in tables.GIVEN else 0.0
