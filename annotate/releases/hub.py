"""The header of a data card, which the Hugging Face hub and `datasets.load_dataset` read."""

import csv
import io
import json
from collections import Counter
from pathlib import PurePosixPath
from typing import Any

import yaml

from annotate.projects.documents import Json

# The hub refuses a licence that is not on its list. These are the usual ones of corpora.
LICENCES = {
    *("cc0-1.0", "apache-2.0", "mit", "odc-by", "odbl", "pddl", "gpl-3.0", "cdla-permissive-2.0"),
    *("cc-by-2.5", "cc-by-3.0", "cc-by-sa-3.0", "cc-by-nc-3.0", "cc-by-nc-sa-3.0"),
    *(f"cc-by{terms}-4.0" for terms in ("", "-sa", "-nc", "-nd", "-nc-sa", "-nc-nd")),
}
SPLITS = {"train": "train", "dev": "validation", "test": "test", "": "unassigned"}
# How `datasets` is to read each type of file that it knows.
READING: dict[str, Json] = {
    ".jsonl": {},
    ".csv": {},
    ".xml": {},
    ".conll": {"column_names": ["tokens", "tags"]},
}
DTYPES = {bool: "bool", int: "int64", float: "float64", str: "string"}
ANY = "json"


class DataFiles:
    """Learns the columns of the final work's files, as they are written.

    Left to itself, `datasets` goes by the first file, and fails on a key that only a later one has.
    """

    def __init__(self, folder: str) -> None:
        self._folder, self._suffix = folder, ""
        self._parts: set[str] = set()
        self._shape: Any = {}  # of all JSON lines together
        self._headers: dict[str, list[str]] = {}  # of each CSV file

    def note(self, path: str, piece: bytes) -> None:
        file = PurePosixPath(path.removeprefix(self._folder))
        part = "/".join(file.parts[:-1])
        if not (path.startswith(self._folder) and part in SPLITS and file.suffix in READING):
            return
        if file.suffix == ".csv" and path not in self._headers:
            self._headers[path] = next(csv.reader(io.StringIO(piece.decode("utf-8-sig"))))
        elif piece:
            self._suffix = file.suffix
            self._parts.add(part)
        for line in piece.splitlines() if file.suffix == ".jsonl" else ():
            self._shape = _widened(self._shape, json.loads(line))

    def describe(self) -> Json:
        if not self._parts:
            return {"viewer": False}
        splits = SPLITS if self._parts != {""} else {"": "train"}
        files = [
            {"split": split, "path": f"{self._folder}{part and part + '/'}*{self._suffix}"}
            for part, split in splits.items()
            if part in self._parts
        ]
        config = {"config_name": "default", "data_files": files, **READING[self._suffix]}
        shape = self._shape | ({"metadata": ANY} if "metadata" in self._shape else {})
        if self._headers:  # parts may differ in their metadata
            uses = Counter(column for header in self._headers.values() for column in header)
            config["usecols"] = [column for column, n in uses.items() if n == len(self._headers)]
            shape = dict.fromkeys(config["usecols"], "string")
        info = {"dataset_info": {"features": _feature(shape)["struct"]}} if shape else {}
        return {"configs": [config], **info}


def write_header(manifest: Json, data: DataFiles) -> str:
    fields = {"pretty_name": manifest["project"], "language": ["zh"], "tags": ["wenmai"]}
    if licence := "-".join(manifest["licence"].lower().split()):
        fields["license"] = licence if licence in LICENCES else "other"
    header = yaml.safe_dump(fields | data.describe(), allow_unicode=True, sort_keys=False)
    return f"---\n{header}---\n\n"


def _widened(shape: Any, value: Any) -> Any:
    """A shape is a type's name, a list of one shape, or shapes by key. None is not known yet."""
    if value is None:
        return shape
    if isinstance(value, dict) and isinstance(shape, dict | None):
        shape = shape or {}
        shape.update({key: _widened(shape.get(key), inner) for key, inner in value.items()})
        return shape
    if isinstance(value, list) and isinstance(shape, list | None):
        [inner] = shape or [None]
        for one in value:
            inner = _widened(inner, one)
        return [inner]
    dtype = DTYPES.get(type(value), ANY)
    return dtype if shape in (None, dtype) else ANY


def _feature(shape: Any) -> Json:
    if isinstance(shape, dict):
        return {"struct": [{"name": key, **_feature(inner)} for key, inner in shape.items()]}
    if isinstance(shape, list):
        inner = _feature(shape[0])
        return {"list": inner.get("dtype") or inner.get("struct") or inner}
    return {"dtype": shape or "string"}
