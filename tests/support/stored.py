"""Compares what Wenmai answers now with what an earlier release answered."""

import csv
import hashlib
import io
import zipfile

import pytest


def differences(found, wanted, place):
    """Each value that is not as it was. A key that has been added since is no difference."""
    if isinstance(found, dict) and isinstance(wanted, dict):
        if isinstance(wanted.get("ranking"), list):  # it may name further relations now
            found = found | {"ranking": found.get("ranking", [])[: len(wanted["ranking"])]}
        for key, value in wanted.items():
            yield from differences(found.get(key, "(missing)"), value, f"{place} {key}")
    elif isinstance(found, list) and isinstance(wanted, list) and len(found) == len(wanted):
        for at, pair in enumerate(zip(found, wanted, strict=True)):
            yield from differences(*pair, f"{place} {at}")
    elif found != (pytest.approx(wanted, abs=2e-3) if isinstance(wanted, float) else wanted):
        yield f"{place} is {found!r:.300}, and was {wanted!r:.300}"


def content_of(reply):
    """JSON, a table's rows, or a checksum of each file in a zip."""
    if "zip" in reply.headers["Content-Type"]:
        files = zipfile.ZipFile(io.BytesIO(reply.content))
        return {name: hashlib.sha256(files.read(name)).hexdigest() for name in files.namelist()}
    if "csv" in reply.headers["Content-Type"]:
        return list(csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig"))))
    return reply.json()
