"""An export's files without any wording of their texts."""

import json
import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from annotate.formats import jsonl
from annotate.formats.labels_only import VERSION
from annotate.formats.labels_only.passages import Passage, checksum_of, fold, passages_of
from annotate.formats.labels_only.sealing import seal
from annotate.messages import tr
from annotate.projects.documents import Document, Excerpt, Files, Json
from annotate.projects.kinds import Kind
from inference.errors import WenmaiError

PLAIN_NAME = re.compile(r"[A-Za-z0-9_.:#/-]+")
NAME_RUN = 8  # letters and digits in a row that a name may not share with its text
QUOTATION = 10  # characters in a row that the project's own words may not share with a text
SENTENCE = re.compile(r"[^。！？\n]+[。！？]?")


class LabelsOnly:
    """`description` and the scheme's definitions are checked for quotations of the texts."""

    def __init__(self, kind: Kind, description: str) -> None:
        self._kind = kind
        self._texts: Json = {}
        self._pieces: list[Json] = []
        self._passages: dict[str, dict[int, str]] = {}  # by a text's checksum
        said = (str(text) for one in kind.scheme.all_labels for text in one.definitions.values())
        runs = (run for text in (description, *said) for run in _runs(fold(text), QUOTATION))
        self._watched = {run for run in runs if not run.isascii()}
        self.quoted: set[str] = set()

    def add_text(self, document: Document, imported: Json | None) -> Json:
        """Returns its line of labels.jsonl. `imported` is its content before any correction."""
        first = "".join(self._lines(replace(document, content=imported))) if imported else None
        checksum = self._checksum(document)
        passages = self._passages.setdefault(checksum, passages_of(self._lines(document), first))
        name = self._name(document) or checksum
        places = [[number, *Passage.of(text)] for number, text in passages.items()]
        self._texts.setdefault(checksum, {"name": name, "passages": places})
        self._watch(self._kind.files.wording(document))
        return {"name": name, "checksum": checksum, **self._kind.files.bare_labels(document)}

    def add_files(self, files: Files) -> None:
        pieces = ((path, _as_excerpt(piece)) for path, pieces in files for piece in pieces)
        for documents, group in groupby(pieces, lambda pair: pair[1].documents):
            checksums, excerpts = list(map(self._checksum, documents)), list(group)
            text = "".join(one for key in checksums for one in self._passages[key].values())
            self._pieces.append({"texts": checksums, "edits": seal(excerpts, text)})
            self._watch(b"".join(excerpt for _, excerpt in excerpts).decode())

    def write_restore(self) -> bytes:
        about = {"version": VERSION, "scheme": self._kind.scheme.to_rules()}
        return jsonl.write(about | {"texts": self._texts, "pieces": self._pieces})

    def withhold(self, summary: Json) -> Json:
        """A manifest's summary without the scheme's examples, and without quotations."""
        scheme = json.loads(json.dumps(summary["scheme"]))
        for layer in self._kind.scheme.layers:
            for label in scheme.get(layer, ()):
                del label["examples"]
                label["definitions"] = {
                    language: self._unquoted(text)
                    for language, text in label["definitions"].items()
                }
        return summary | {"scheme": scheme, "description": self._unquoted(summary["description"])}

    def _lines(self, document: Document) -> list[str]:
        return self._kind.files.outline(document)[1] or [self._kind.files.wording(document)]

    def _checksum(self, document: Document) -> str:
        return checksum_of("\n".join(map(fold, self._lines(document))))

    def _name(self, document: Document) -> str | None:
        """The file's name, if it is a code such as chtb_0012. Other names may quote the title."""
        heading, lines = self._kind.files.outline(document)
        origin = self._kind.files.origin(document)  # without a title, it is the heading too
        name, text = origin or document.stem, "".join([heading * (heading != origin), *lines])
        letters, theirs = (re.sub(r"[\W_]", "", fold(one)).lower() for one in (name, text))
        runs = _runs(letters, max(min(len(letters), NAME_RUN), NAME_RUN // 2))
        return name if PLAIN_NAME.fullmatch(name) and not any(r in theirs for r in runs) else None

    def _watch(self, text: str) -> None:
        self.quoted |= self._watched.intersection(_runs(fold(text), QUOTATION))

    def _unquoted(self, text: str) -> str:
        def checked(sentence: re.Match[str]) -> str:
            is_clear = self.quoted.isdisjoint(_runs(fold(sentence[0]), QUOTATION))
            return sentence[0] if is_clear else "…"

        text = SENTENCE.sub(checked, text)  # a quotation may still reach across short sentences
        return text if self.quoted.isdisjoint(_runs(fold(text), QUOTATION)) else "…"


def _runs(text: str, size: int) -> Iterable[str]:
    return (text[at : at + size] for at in range(len(text) - size + 1))


def _as_excerpt(piece: bytes) -> Excerpt:
    if not isinstance(piece, Excerpt):
        raise WenmaiError(tr("This format cannot be exported without its texts."))
    return piece
