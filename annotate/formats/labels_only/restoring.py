"""Gives a labels-only export its wording back."""

import json
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from annotate.formats.files import DAMAGED, UNREADABLE, is_clutter
from annotate.formats.labels_only import RESTORE, VERSION
from annotate.formats.labels_only.passages import Finder, Passage
from annotate.formats.labels_only.sealing import unseal
from annotate.formats.names import UNSAFE
from annotate.formats.zips import MAX_UNPACKED_SIZE, MB, check_members, open_member, open_zip
from annotate.messages import tr
from inference.errors import UNPRINTABLE, Message, WenmaiError
from inference.messages import listed
from inference.schemes import Scheme

NAMED = 10  # passages in a message


class Text(NamedTuple):
    checksum: str
    name: str
    passages: dict[int, Passage]  # by the number of their paragraph or sentence


class Restoration:
    """Show it each of the reader's documents, and then ask for the files."""

    def __init__(self, release: Path) -> None:
        self._release = release
        with self._reading():
            data = json.loads(_read(release))
            if data["version"] > VERSION:
                raise WenmaiError(tr("It was made by a later Wenmai. Upgrade to restore it."))
            self.scheme = Scheme.from_dict(data["scheme"])
            self.texts = {
                checksum: Text(
                    checksum,
                    UNPRINTABLE.sub(" ", text["name"]),
                    {int(number): Passage(*one) for number, *one in text["passages"]},
                )
                for checksum, text in data["texts"].items()
            }
            self._pieces = [
                ([self.texts[checksum] for checksum in one["texts"]], one["edits"])
                for one in data["pieces"]
            ]
            self._finder = Finder(
                passage for text in self.texts.values() for passage in text.passages.values()
            )
        self._found: dict[str, str] = {}
        self._sources: dict[str, str] = {}

    def search(self, source: str, wording: str) -> None:
        found = self._finder.find(wording)
        self._found.update(found)
        self._sources.update(dict.fromkeys(found, source))

    def unmatched(self) -> dict[str, Message]:
        """Why each of these texts cannot be restored, by checksum."""
        # A file may hold several texts in one piece, which needs them all.
        stranded = {
            text.checksum
            for texts, _ in self._pieces
            if any(map(self._lacking, texts))
            for text in texts
        }
        return {key: self._reason(text) for key, text in self.texts.items() if key in stranded}

    def files(self) -> dict[str, list[bytes]]:
        """By path, with the pieces of the texts that were found."""
        files, room = defaultdict[str, list[bytes]](list), MAX_UNPACKED_SIZE
        with self._reading():
            for texts, sealed in self._pieces:
                if not any(map(self._lacking, texts)):
                    passages = (one for text in texts for one in text.passages.values())
                    text = "".join(self._found[one.checksum] for one in passages)
                    for path, piece in unseal(sealed, text, limit=room):
                        files[_inside(path)].append(piece)
                        room -= len(piece)
        return files

    def _lacking(self, text: Text) -> list[int]:
        return [number for number, one in text.passages.items() if one.checksum not in self._found]

    def _reason(self, text: Text) -> Message:
        if not (lacking := list(map(str, self._lacking(text)))):
            return tr("It was found, but shares its file with a text that was not.")
        sources = Counter(self._sources.get(one.checksum) for one in text.passages.values())
        del sources[None]
        if not sources:
            return tr("None of the files has this text.")
        return tr(
            "{source} has some of it, but these paragraphs or sentences differ or are missing: "
            "{numbers}.",
            source=sources.most_common(1)[0][0],
            numbers=listed(lacking if len(lacking) <= NAMED else [*lacking[:NAMED], "…"]),
        )

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except WenmaiError as error:
            raise error.at(str(self._release)) from None
        except UNREADABLE:
            raise WenmaiError(DAMAGED).at(str(self._release)) from None
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
            reason = tr(
                "Its restore.json is damaged, or holds over {megabytes} MB. Download it again.",
                megabytes=MAX_UNPACKED_SIZE // MB,
            )
            raise WenmaiError(reason).at(str(self._release)) from None


def _read(release: Path) -> bytes:
    """It may have been unpacked, or packed again, inside a folder of its own."""
    if not release.exists():
        raise WenmaiError(tr("There is no such file."))
    if release.is_dir():
        files = [*release.glob(RESTORE)] or [*release.glob(f"*/{RESTORE}")]
        if len(files) == 1:
            with files[0].open("rb") as stream:
                return stream.read(MAX_UNPACKED_SIZE)
    elif release.suffix.lower() == ".zip" or zipfile.is_zipfile(release):
        with release.open("rb") as stream, open_zip(stream) as archive:
            members = [
                one
                for one in archive.infolist()
                if PurePosixPath(one.filename).name == RESTORE and not is_clutter(one.filename)
            ]
            if len(members) == 1:
                check_members(members)
                return open_member(archive, members[0]).read()
    raise WenmaiError(
        tr("It is not the folder or zip of one labels-only release, which has a restore.json.")
    )


def _inside(path: str) -> str:
    """A release is someone else's file, and must not write outside the folder."""
    if any(not part.strip(". ") or UNSAFE.search(part) for part in path.split("/")):
        raise ValueError(path)
    return path
