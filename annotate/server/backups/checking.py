"""Whether a backup holds, unharmed, every model and release that its rows name."""

import json
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import IO, Any, NamedTuple

from annotate.learning.checksums import damaged_files
from annotate.learning.storage import starter_of
from annotate.releases.archive import sha256_of
from annotate.releases.models import Release


class Damage(NamedTuple):
    lost: list[str]  # files that are missing, or fail their checksums
    starters: list[str]  # damaged folders, which can be made again


def damage_in(archive: zipfile.ZipFile) -> Damage:
    names = {name.removeprefix("files/") for name in archive.namelist()}
    damage = Damage([], [])
    for folder in sorted({row["folder"] for row in _rows(archive, "learning.modelversion")} - {""}):
        inside = [
            name.removeprefix(f"{folder}/") for name in names if name.startswith(f"{folder}/")
        ]
        faulty = damaged_files(folder, inside, partial(_open, archive, f"{folder}/"))
        if faulty and starter_of(folder):
            damage.starters.append(folder)
        else:
            damage.lost.extend(faulty)
    for row in _rows(archive, "releases.release"):
        path = Release(sha256=row["sha256"]).path
        if path not in names or _sha256(archive, path) != row["sha256"]:
            damage.lost.append(path)
    return damage


def _rows(archive: zipfile.ZipFile, table: str) -> Iterator[Any]:
    with archive.open(f"database/{table}.jsonl") as lines:
        yield from map(json.loads, lines)


def _open(archive: zipfile.ZipFile, folder: str, name: str) -> IO[bytes]:
    return archive.open(f"files/{folder}{name}")


def _sha256(archive: zipfile.ZipFile, path: str) -> str:
    with _open(archive, "", path) as file:
        return sha256_of(file)
