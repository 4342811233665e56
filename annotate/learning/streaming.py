"""What `parse`, `heads` and `pseudonymise` share: input of any length, and runs that resume."""

import fcntl
import hashlib
import json
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO, Any, TypeVar

from django.core.management import CommandError
from tqdm import tqdm

from annotate.config.commands import WenmaiCommand
from annotate.corpus.remarks import Losses
from annotate.formats.article import Article
from annotate.formats.files import File, Refusal, find_files
from annotate.formats.judgments.judgment import Judgment
from annotate.formats.record import Record
from annotate.projects.documents import Json
from inference.folders.header import CONFIG_FILE, WEIGHTS_FILE

STAMP = "made_by"
SECONDS_BETWEEN_LOG_LINES = 30

Document = TypeVar("Document", Article, Judgment, Record)
Thing = TypeVar("Thing")


def stamp_of(model: Path, *settings: object) -> str:
    """Tells apart the results of other models, and of other settings."""
    digest = hashlib.sha256(repr(settings).encode())
    for file in [model] if model.is_file() else [model / CONFIG_FILE, model / WEIGHTS_FILE]:
        with file.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()[:12]


def with_fields(line: Json, fields: Json, reserved: Collection[str]) -> Json:
    """A record's field goes under “metadata” if the line needs its name."""
    taken = {*line, *reserved, STAMP}
    kept = {key: value for key, value in fields.items() if key not in taken}
    if STAMP in fields or not (moved := {k: v for k, v in fields.items() if k in taken}):
        return line | kept  # the rest are an earlier run's results
    inner = kept.get("metadata", {})
    return (
        line
        | kept
        | {"metadata": moved | (inner if isinstance(inner, dict) else {"metadata": inner})}
    )


class Results:
    """JSON Lines, each of which begins with what was known before the model ran."""

    def __init__(self, stamp: str, write: Callable[[str], object]) -> None:
        self._stamp, self._write = {STAMP: stamp}, write

    def has(self, known: Json) -> bool:
        """Whether an earlier run wrote this line. Ask once for each, in order."""
        return False

    def add(self, known: Json, found: Json) -> None:
        self._write(_dumped(known | found | self._stamp))


class ResultFile(Results):
    """A stopped run resumes after the lines that the file already holds."""

    def __init__(self, stamp: str, file: IO[bytes], *, overwrites: bool) -> None:
        super().__init__(stamp, self._append)
        self._file, self._overwrites = file, overwrites
        self._is_behind = True  # the input has not caught up with the file
        self.skipped = 0

    def has(self, known: Json) -> bool:
        if not self._is_behind:
            return False
        line, opening = self._file.readline(), _dumped(known)[:-1].encode() + b", "
        if line.startswith(opening) and line.endswith(f"{_dumped(self._stamp)[1:]}\n".encode()):
            self.skipped += 1
            return True
        is_cut_short = not line.endswith(b"\n") and opening.startswith(line[: len(opening)])
        if not (is_cut_short or self._overwrites):
            raise self._foreign()
        self._file.truncate(self._file.tell() - len(line))
        self._is_behind = False
        return False

    def check_end(self) -> None:
        if self._is_behind and not self._overwrites and self._file.read(1):
            raise self._foreign()

    def _append(self, line: str) -> None:
        self._file.write(f"{line}\n".encode())
        self._file.flush()

    def _foreign(self) -> CommandError:
        return CommandError(
            f"{self._file.name}, line {self.skipped + 1}, is not from these inputs with this model "
            "and these options. Nothing was written. Choose another --out, or delete that file."
        )


@contextmanager
def result_file(
    path: Path, stamp: str, say: Callable[[str], None], *, overwrites: bool = False
) -> Iterator[Results]:
    """With `overwrites`, another run's lines are no error: it starts again from the first."""
    if path.is_dir():
        raise CommandError(f"{path} is a folder. For JSON Lines, --out names a file.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+b") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CommandError(f"Another run is writing to {path}.") from None
        file.seek(0)
        results = ResultFile(stamp, file, overwrites=overwrites)
        try:
            yield results
        except KeyboardInterrupt:
            raise CommandError(
                "Stopped. The same command goes on from here.", returncode=130
            ) from None
        results.check_end()
        if results.skipped:
            say(f"{results.skipped:,} results were there from an earlier run, and were kept.")


def _dumped(line: Json) -> str:
    return json.dumps(line, ensure_ascii=False)


class Inputs:
    """The files, and a bar of how much of them has been read. A log gets it now and then."""

    def __init__(self, files: Sequence[File | Refusal]) -> None:
        self.files: list[File | Refusal] = []
        self._open: tuple[int, int, IO[bytes]] | None = None  # the bytes before and after it
        total = 0
        for file in files:
            if isinstance(file, File) and file.path:
                span = total, (total := total + file.path.stat().st_size)
                file = replace(file, open=partial(self._watch, file.open, *span))
            self.files.append(file)
        seconds = 0.5 if sys.stderr.isatty() else SECONDS_BETWEEN_LOG_LINES
        self.bar: tqdm[Any] = tqdm(
            total=total,
            unit="B",
            unit_scale=True,
            leave=False,
            miniters=0,
            mininterval=seconds,
            delay=seconds,
        )

    def counting(self, things: Iterable[Thing], name: str) -> Iterator[Thing]:
        """What is read from the files, which moves the bar."""
        for count, thing in enumerate(things):
            if self._open:
                start, end, stream = self._open
                self.bar.set_postfix_str(f"{count:,} {name}", refresh=False)
                self.bar.update((end if stream.closed else start + stream.tell()) - self.bar.n)
            yield thing

    def _watch(self, open_file: Callable[[], IO[bytes]], start: int, end: int) -> IO[bytes]:
        self._open = start, end, (stream := open_file())
        return stream


class StreamingCommand(WenmaiCommand):
    """It keeps no more than a batch of documents."""

    @contextmanager
    def reading(self, paths: Sequence[Path], out: Path | None) -> Iterator[Inputs]:
        """What is written to `out` is no input, even in a folder that is."""
        target = out and out.resolve()
        if any(path.is_file() and path.resolve() == target for path in paths):
            raise CommandError(f"{out} is one of the inputs. Choose another --out.")
        files = [
            file
            for file in find_files(paths)
            if isinstance(file, Refusal) or not (file.path and file.path.resolve() == target)
        ]
        inputs, self._losses, self.refused = Inputs(files), Losses(), 0
        with inputs.bar:
            yield inputs
        for line in self._losses.lines():
            self.say(line["en"])

    def readable(self, documents: Iterable[Document | Refusal]) -> Iterator[Document]:
        """The others are named, and counted in `refused`."""
        for document in documents:
            if isinstance(document, Refusal):
                self.say(document)
                self.refused += 1
                continue
            for warning in document.warnings:
                self.say(f"{document.source}: {warning['en']}")
            self._losses.add(document.left_out)
            yield document

    def results(self, out: Path | None, stamp: str) -> AbstractContextManager[Results]:
        if out:
            return result_file(out, stamp, self.say)
        return nullcontext(Results(stamp, self.stdout.write))
