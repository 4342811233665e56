"""Text as it is searched, and the database's index of it.

Chinese has no spaces to find words by. So the index holds each character and each pair of
neighbours, and narrows a search to the texts that have all of the query's. A very long text has
nearly every pair, so it is only marked as such, and is always read.
"""

import re
from string import ascii_letters, digits

from django.db import connection
from django.db.models import BooleanField, F, Func, Q, Value
from django.db.models.expressions import RawSQL

FULL_WIDTH = 0xFEE0  # how far those forms lie from ASCII's
ALIKE = {
    ord(one) + shift: one.lower() for one in ascii_letters + digits for shift in (0, FULL_WIDTH)
}
SPELLINGS = {
    folded: f"[{''.join(chr(code) for code, one in ALIKE.items() if one == folded)}]"
    for folded in ALIKE.values()
}
ASCII = {code: f"{code:02x}" for code in range(128)}  # SQLite's tokeniser breaks at punctuation
MAX_GRAMS = 12  # of a query: more would narrow it no further
LONG_TEXT = 100_000  # characters
LONG = "long"  # its only gram. No pair is spelled so
SPACE_IN_CHINESE = re.compile(r"(?<=[^\x00-\x7f])\s+|\s+(?=[^\x00-\x7f])")


def fold(text: str) -> str:
    """Without spaces, and with Latin letters and digits in one case and one width."""
    return "".join(text.split()).translate(ALIKE)


def find(query: str, text: str, start: int, end: int) -> tuple[int, int] | None:
    """Where a folded query is in a text that is not folded, if it begins between these two."""
    pattern = re.compile(r"\s*".join(SPELLINGS.get(one) or re.escape(one) for one in query))
    found = pattern.search(text, start, end + 4 * len(query))
    return found.span() if found else None


def tidy(text: str) -> str:
    """For a reader: without the spaces that a treebank puts between Chinese words."""
    return SPACE_IN_CHINESE.sub("", text)


def grams_of(text: str) -> str:
    if len(text) > LONG_TEXT:
        return LONG
    return " ".join({*text, *map(str.__add__, text, text[1:])}).translate(_IN_GRAMS)


_IN_GRAMS = {code: spelled for code, spelled in ASCII.items() if code != ord(" ")}


class IsAmong(Func):
    """An id is in a PostgreSQL array, which is given as text."""

    template, arg_joiner = "%(expressions)s::bigint[])", " = ANY("
    output_field = BooleanField()


def may_hold(query: str) -> Q:
    """For rows whose `entry` may hold a folded query."""
    pairs = sorted({*map(str.__add__, query, query[1:])} or {query})[:MAX_GRAMS]
    return _having([one.translate(ASCII) for one in pairs], [LONG])


def is_long() -> Q:
    """For rows whose `entry` is a very long text."""
    return _having([LONG])


def _having(*choices: list[str]) -> Q:
    """All the grams of any one choice."""
    if connection.vendor == "postgresql":
        # Asked first and passed as a value, they tell the planner how many they are.
        arrays = " || ".join(["wenmai_entries_with(%s)"] * len(choices))
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT ({arrays})::text", choices)
            return Q(IsAmong(F("entry"), Value(cursor.fetchone()[0])))
    wanted = " OR ".join(" ".join(f'"{gram}"' for gram in grams) for grams in choices)
    found = RawSQL("SELECT rowid FROM search_grams WHERE search_grams MATCH %s", [wanted])
    return Q(entry__in=found)


def forget_deleted() -> None:
    """SQLite's index only marks what is deleted, until its parts are merged."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("INSERT INTO search_grams(search_grams) VALUES ('rebuild')")
