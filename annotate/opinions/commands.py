"""The opinions that `wenmai parse` and `wenmai heads` weigh: from files, or a language model."""

import hashlib
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from annotate.config.commands import WenmaiCommand
from annotate.formats.files import File, Refusal, find_files
from annotate.formats.names import UniqueNames
from annotate.learning.examples import with_whole_parts
from annotate.learning.groups import RESERVED, group_documents
from annotate.opinions.answers import OF_COMMANDS, StoredAnswers
from annotate.opinions.client import UnavailableError
from annotate.opinions.drafting import Drafter, Text
from annotate.opinions.prompts import Finished, Prompts
from annotate.projects.documents import Document, Json
from annotate.projects.kinds import Kind, read_documents
from annotate.projects.opinions import Opinion
from inference.trust import USUAL

# A labelled document's results, each with the text that it is about
Entries = Callable[[Document], Iterable[tuple[str, Json]]]


def add_opinion_arguments(parser: CommandParser) -> None:
    several: dict[str, Any] = {"type": Path, "action": "append", "default": []}
    parser.add_argument(
        "--opinion", metavar="FILE", **several, help="another system's labels, to weigh too"
    )
    parser.add_argument(
        "--llm", action="store_true", help="send the texts to WENMAI_LLM_URL, and weigh its answers"
    )
    parser.add_argument(
        "--examples", metavar="PATH", **several, help="labelled files that --llm sends as examples"
    )
    parser.add_argument(
        "--trust", metavar="SHARE", type=float, default=1.0, help="below 1 for a weak source"
    )


def _digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()


class Opinions:
    def __init__(
        self, command: WenmaiCommand, kind: Kind, options: dict[str, Any], entries: Entries
    ) -> None:
        if options["examples"] and not options["llm"]:
            raise CommandError("--examples goes with --llm.")
        if not 0 <= options["trust"] <= 3:
            raise CommandError("--trust is a number from 0 to 3.")
        self._say, self._progress, self._kind = command.say, command.progress, kind
        self._trust = {name: options["trust"] * weight for name, weight in USUAL.items()}
        self._files: list[tuple[str, dict[str, Json]]] = []
        self.paths: set[Path] = set()  # of the files that were read
        names = UniqueNames()
        for path in options["opinion"]:
            found = [entry for one in self._labelled(path) for entry in entries(one)]
            name = names.take(path.stem or path.resolve().name, "")
            self._files.append((name, dict(reversed(found))))  # the first of a text counts
        self._lacking = dict.fromkeys((name for name, _ in self._files), 0)
        self._examples = self._read_examples(options["examples"])
        self._asked = ""  # a digest of what the language model's answers depend on
        self._drafter = self._make_drafter() if options["llm"] else None
        self._is_down = False

    def __bool__(self) -> bool:
        return bool(self._files or self._drafter)

    @property
    def stamp(self) -> list[str]:
        """All that changes the results, for `stamp_of`."""
        return [_digest(self._files, self._trust, self._asked)] if self else []

    def _labelled(self, path: Path) -> list[Document]:
        found, files = [], list(find_files([path]))
        self.paths |= {one.path.resolve() for one in files if isinstance(one, File) and one.path}
        for one in read_documents(self._kind, files):
            if isinstance(one, Refusal):
                self._say(f"Left out {one}")
            elif one.labels is None:
                self._say(f"Left out {one.source}: It holds no labels.")
            else:
                found.append(one)
        if not found:
            raise CommandError(f"{path} holds no labelled {self._kind.name}.")
        return found

    def _read_examples(self, paths: Sequence[Path]) -> list[Document]:
        found = with_whole_parts(self._kind, [one for p in paths for one in self._labelled(p)])
        kept = [one for one in found if one.part not in RESERVED and not one.is_unfinished]
        if count := len(found) - len(kept):
            self._say(f"Texts in dev or test, or unfinished, which are never examples: {count}.")
        return kept

    def _make_drafter(self) -> Drafter:
        if not (model := settings.LANGUAGE_MODEL):
            raise CommandError("--llm needs WENMAI_LLM_URL and WENMAI_LLM_MODEL.")
        rules = self._kind.opinions
        assert rules
        self._say(f"The texts and their examples go to {model.name} at {model.host}.")
        finished = [Finished(at, d.content, d.labels or {}) for at, d in enumerate(self._examples)]
        limits = model.examples, model.max_tokens
        self._asked = _digest(model.host, model.name, limits, rules.instructions({}), finished)
        prompts = Prompts(rules, "", finished, examples=model.examples)
        return Drafter(model, rules, prompts, budget=math.inf)

    def in_files(self, text: str) -> list[Opinion]:
        for name, results in self._files:
            self._lacking[name] += text not in results
        return [Opinion(n, found[text], self._trust) for n, found in self._files if text in found]

    def ask(self, documents: Sequence[Document]) -> list[Opinion | None]:
        """The documents' labels are the local model's. Once it is down, it is asked no more."""
        found: list[Opinion | None] = [None] * len(documents)
        if not (self._drafter and settings.LANGUAGE_MODEL) or self._is_down:
            return found
        name, done = settings.LANGUAGE_MODEL.name, 0
        try:
            for at, labels, faults in self._drafter.draft(self._texts(documents), lambda: None):
                found[at] = (
                    Opinion(name, self._kind.as_result(labels), self._trust) if labels else None
                )
                for fault in faults:
                    self._say(f"{documents[at].source}: An answer was dropped. {fault['en']}")
                self._progress("ask", done := done + 1, len(documents))
        except UnavailableError as error:
            self._is_down = True
            self._say(f"{error} The texts that it has not answered have the local model's labels.")
        return found

    def _texts(self, documents: Sequence[Document]) -> Iterator[Text]:
        examples, answers = self._examples, StoredAnswers(f"{OF_COMMANDS}/{self._asked}")
        groups = group_documents(
            self._kind, [*examples, *(replace(d, labels=None) for d in documents)]
        )
        outline = self._kind.files.outline
        lines = [set(outline(one)[1]) for one in examples]
        for at, one in enumerate(documents):
            group, text = groups[len(examples) + at], outline(one)[1]
            allowed = {
                n for n, other in enumerate(lines) if groups[n] != group and other.isdisjoint(text)
            }
            yield Text(at, one.content, one.labels or {}, allowed, answers)

    def report(self) -> None:
        for name, count in self._lacking.items():
            if count:
                self._say(f"Texts on which {name} has no opinion: {count}.")
        if self._drafter:
            self._say(f"Tokens used: {self._drafter.tokens:,}.")
        if self._is_down:
            self._say("To ask about the rest, run it again with a new --out. Its answers are kept.")
