"""One document as a file holds it, before it is known for an article or a judgment."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from annotate.formats.files import Refusal, Source
from annotate.formats.layout.wrapping import unwrap
from annotate.formats.left_out import LeftOut, Prose
from annotate.formats.markup.blocks import without_markup
from annotate.formats.names import safe_stem, stem_of
from annotate.formats.nested import columns_of
from annotate.formats.options import TEXT_COLUMNS, find_column
from annotate.formats.splits import split_named, split_of
from annotate.formats.text import check_characters
from annotate.messages import tr
from inference.errors import UNPRINTABLE, Message, WenmaiError
from inference.messages import listed

TITLE_COLUMNS = ("title", "标题", "案件名称")
PIECE_COLUMNS = (*TEXT_COLUMNS, "sentence", "sent", "paragraph", "句子", "段落")
MAX_METADATA_DEPTH = 20
KEYS_SHOWN, MAX_KEY_SHOWN = 20, 60

T = TypeVar("T")


@dataclass(frozen=True)
class Record:
    file: Source
    fields: dict[str, Any]
    number: str = ""  # its line or row, if the file holds several
    place: Message | None = None  # the same, as a message names it
    has_heading: bool = False  # its first line is styled as one
    left_out: Sequence[LeftOut] = ()  # by the reader of its format
    warnings: Sequence[Message] = ()  # that reader's doubts
    heading: str = ""  # the line that its markup or type makes the title
    is_plain: bool = False  # its markup is gone, so what looks like a tag is text

    @property
    def source(self) -> str:
        return f"{self.file.name}:{self.number}" if self.number else self.file.name

    @property
    def stem(self) -> str:
        return safe_stem("-".join(filter(None, (stem_of(self.file.name), self.number))))

    @property
    def text_column(self) -> str | None:
        if self.is_plain or not self.number:
            return "text"
        has_paragraphs = "paragraphs" in self.fields and not self.file.options.text_column
        return self.file.find_text_column(self.fields) or ("paragraphs" if has_paragraphs else None)

    @property
    def text(self) -> str:
        column = self.text_column
        if column is None:
            raise no_text_column(self.file, columns_of(self.fields))
        text = self.fields[column]
        if paragraphs := listed_texts(text):
            text = "\n".join(paragraphs)
        if not isinstance(text, str) or not text.strip():
            raise WenmaiError(tr("“{column}” holds no text.", column=column))
        return text

    def prose(self) -> Prose:
        """`text` without markup, indents and blank lines, and with wrapped lines joined."""
        text, left_out = self.text, list(self.left_out)
        if self.number and not self.is_plain:
            page = without_markup(text)
            text, left_out = "\n".join(page.lines), left_out + page.left_out
        prose = unwrap(text)
        return Prose(prose.paragraphs, left_out + prose.left_out)

    @property
    def split(self) -> str:
        """“train”, “dev” or “test”, by its “split” field or else its folders; or “”."""
        column = find_column(self.fields, ["split"])
        return split_named(column and self.fields[column]) or split_of(self.file.folders)

    @property
    def title(self) -> str:
        column = find_column(self.fields, TITLE_COLUMNS)
        return self.string(column) if column and column != self.text_column else ""

    def string(self, key: str) -> str:
        """A whole number counts as text: spreadsheets and pandas write “12” that way."""
        value = self.fields.get(key)
        if type(value) is int or (type(value) is float and value.is_integer()):
            return str(int(value))
        if not isinstance(value, str | None):
            raise WenmaiError(tr("“{key}” must be text.", key=key))
        check_characters(value or "", f"“{key}”")
        return (value or "").strip()

    def other_fields(self, *, without: Collection[str]) -> dict[str, Any]:
        """All but its text, as they stand, to be given back beside a model's labels."""
        left = (self.text_column, *without)
        return {key: value for key, value in self.fields.items() if key not in left}

    def metadata(self, *, without: Collection[str]) -> dict[str, Any]:
        """The other fields. Those inside CAIL's "meta" or an export's "metadata" join them."""
        metadata, text_column = {}, self.text_column
        for key, value in self.fields.items():
            if key in ("meta", "metadata") and isinstance(value, dict):
                metadata.update(value)
            elif key != text_column and key not in without:
                metadata[key] = value
        for key, value in metadata.items():
            _check_storable([key, value], ascii(key) if not key.isprintable() else key)
        return metadata

    def report_unread(self, keys: Iterable[str]) -> list[Message]:
        """A warning for keys of its labels that are not read. A file reports each once."""
        new = [key for key in dict.fromkeys(keys) if key not in self.file.unread_keys]
        self.file.unread_keys.update(new)
        shown = listed([UNPRINTABLE.sub(" ", key[:MAX_KEY_SHOWN]) for key in new[:KEYS_SHOWN]])
        message = tr("These keys of the file are not read as labels: {keys}.", keys=shown)
        return [message] if new else []


def whole_file(
    source: Source,
    lines: Iterable[str],
    left_out: Sequence[LeftOut],
    *,
    fields: dict[str, Any] | None = None,
    warnings: Sequence[Message] = (),
    heading: str = "",
    has_heading: bool = False,
) -> Record:
    """The record of a file that is one document, from the lines that its reader found."""
    if not (text := "\n".join(lines)).strip():
        raise WenmaiError(tr("The file holds no text."))
    return Record(
        source,
        (fields or {}) | {"text": text},
        has_heading=has_heading,
        left_out=left_out,
        warnings=warnings,
        heading=heading,
    )


def listed_texts(value: object) -> list[str] | None:
    """The paragraphs in ["…", "…"], [{"text": "…"}] or [{"sentence": "…"}], or else None."""
    if not isinstance(value, list):
        return None
    texts = [
        one.get(find_column(one, PIECE_COLUMNS) or "") if isinstance(one, dict) else one
        for one in value
    ]
    return cast(list[str], texts) if all(isinstance(text, str) for text in texts) else None


def other_keys(entries: Iterable[dict[str, Any]], known: Collection[str], path: str) -> list[str]:
    """Such as "units.note", for the path "units"."""
    return [f"{path}.{key}" for entry in entries for key in entry if key not in known]


def nested_keys(fields: dict[str, Any], known: Collection[str]) -> list[str]:
    """Those that hold a list of objects, as another tool's labels do. They are kept as metadata."""
    lists = ((key, value) for key, value in fields.items() if isinstance(value, list))
    return [
        key
        for key, value in lists
        if key not in known and any(isinstance(one, dict | list) for one in value)
    ]


def convert(
    records: Iterable[Record | Refusal], make: Callable[[Record], Iterable[T]]
) -> Iterator[T | Refusal]:
    """What `make` gives for each record. One that it rejects is named, and the rest go on."""
    for record in records:
        if isinstance(record, Refusal):
            yield record
            continue
        try:
            yield from list(make(record))
        except WenmaiError as error:
            yield Refusal(record.file.name, error.at(record.place) if record.place else error)


def no_text_column(file: Source, columns: Iterable[str]) -> WenmaiError:
    wanted = "” / “".join(file.options.text_columns[:3])
    found = ", ".join(filter(str.isprintable, columns))[:200] or "—"
    return WenmaiError(
        tr(
            "There is no column “{wanted}” among these: {found}. Choose the text column.",
            wanted=wanted,
            found=found,
        )
    )


def _check_storable(value: Any, key: str, depth: int = 0) -> None:
    if isinstance(value, str):
        check_characters(" ".join(value.split()), f"“{key}”")
    elif depth > MAX_METADATA_DEPTH:
        raise WenmaiError(tr("“{key}” is nested too deeply.", key=key))
    elif isinstance(value, float) and not math.isfinite(value):
        raise WenmaiError(tr("“{key}” holds {value}, which JSON lacks.", key=key, value=value))
    elif isinstance(value, dict | list | tuple):
        for inner in value.items() if isinstance(value, dict) else value:
            _check_storable(inner, key, depth + 1)
