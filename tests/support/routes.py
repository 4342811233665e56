"""Every method of every route of the API, from the lists in tests/routes/."""

import re
import tomllib
from pathlib import Path

LISTS = [
    tomllib.loads(path.read_text(encoding="utf-8"))
    for path in sorted((Path(__file__).parents[1] / "routes").glob("*.toml"))
]


def _admitting(who):
    return " ".join(route for listed in LISTS for route in listed.get(who, []))


# Those that name a project's row, by the lowest role that they admit.
ROUTES = {role: _admitting(role) for role in ("annotator", "reviewer", "admin")}
LOGGED_IN, SUPERUSER, OPEN = map(_admitting, ("logged_in", "superuser", "open"))


def calls(text):
    return re.findall(r"(\S+) (\S+)", text)
