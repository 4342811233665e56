"""Text as it is searched, and the database's index of it.

Chinese has no spaces to find words by. So the index holds each character and each pair of
neighbours, and narrows a search to the texts that have all of the query's.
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
ASCII = {code: f"{code:02x}" for code in range(128)}  # SQLite's tokeniser breaks at punctuation
MAX_GRAMS = 12  # of a query: more would narrow it no further
SPACE_IN_CHINESE = re.compile(r"(?<=[^\x00-\x7f])\s+|\s+(?=[^\x00-\x7f])")


def fold(text: str) -> str:
    """Without spaces, and with Latin letters and digits in one case and one width."""
    return "".join(text.split()).translate(ALIKE)


def find(query: str, text: str, start: int, end: int) -> tuple[int, int] | None:
    """Where a folded query is in a text that is not folded, if it begins between these two."""
    stretch = text[start : end + 4 * len(query)].translate(ALIKE)
    found = re.search(r"\s*".join(map(re.escape, query)), stretch)
    return (start + found.start(), start + found.end()) if found else None


def tidy(text: str) -> str:
    """For a reader: without the spaces that a treebank puts between Chinese words."""
    return SPACE_IN_CHINESE.sub("", text)


def grams_of(text: str) -> str:
    return " ".join({*text, *map(str.__add__, text, text[1:])}).translate(_IN_GRAMS)


_IN_GRAMS = {code: spelled for code, spelled in ASCII.items() if code != ord(" ")}


class IsAmong(Func):
    """An id is in a PostgreSQL array, which is given as text."""

    template, arg_joiner = "%(expressions)s::bigint[])", " = ANY("
    output_field = BooleanField()


def may_hold(query: str) -> Q:
    """For rows whose `entry` may hold a folded query."""
    pairs = sorted({*map(str.__add__, query, query[1:])} or {query})[:MAX_GRAMS]
    grams = [one.translate(ASCII) for one in pairs]
    if connection.vendor == "postgresql":
        # Asked first and passed as a value, they tell the planner how many they are.
        with connection.cursor() as cursor:
            cursor.execute("SELECT wenmai_entries_with(%s)::text", [grams])
            return Q(IsAmong(F("entry"), Value(cursor.fetchone()[0])))
    wanted = " ".join(f'"{gram}"' for gram in grams)
    found = RawSQL("SELECT rowid FROM search_grams WHERE search_grams MATCH %s", [wanted])
    return Q(entry__in=found)


def forget_deleted() -> None:
    """SQLite's index only marks what is deleted, until its parts are merged."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("INSERT INTO search_grams(search_grams) VALUES ('rebuild')")
