"""Checks and groups documents before they are stored. It holds no lock, so saves do not wait."""

import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from annotate.corpus.digests import digest_of
from annotate.corpus.near_duplicates import AT_ONCE, Hashes, hashes_of
from annotate.formats.files import Refusal
from annotate.formats.options import Reading
from annotate.formats.text import check_characters
from annotate.messages import tr
from annotate.projects.documents import Document, Json, Spans
from annotate.projects.kinds import Kind
from annotate.projects.models import Project
from inference.errors import WenmaiError

MAX_SOURCE_LENGTH = 100
# A group ends at whichever it reaches first: these, or AT_ONCE documents.
GROUP_CHARACTERS, GROUP_SECONDS = 500_000, 2

Choices = Mapping[str, Spans]  # a person's sentences, by the key of their sheet


@dataclass(frozen=True, kw_only=True)
class LabelUse:
    """What the labels in the files are taken as. By default they are not taken."""

    gold: bool = False  # as finished work
    protect: bool = False  # which only a reviewer can change
    predictions: str = ""  # as the predictions of the system with this name

    def __post_init__(self) -> None:
        if self.gold and self.predictions:
            raise WenmaiError(
                tr("Labels are taken as finished work or as predictions, not as both.")
            )
        if self.protect and not self.gold:
            raise WenmaiError(tr("Only labels that are taken as finished work can be protected."))
        if len(self.predictions) > MAX_SOURCE_LENGTH or self.predictions.isspace():
            limit = MAX_SOURCE_LENGTH
            raise WenmaiError(
                tr("The name of the predictions' source has 1 to {limit} characters.", limit=limit)
            )
        check_characters(self.predictions, tr("The name of the source"))

    @property
    def takes_labels(self) -> bool:
        return self.gold or bool(self.predictions)


@dataclass(frozen=True)
class Arrival:
    document: Document
    digest: str
    hashes: Hashes
    labels: Json | None  # cleaned, if they are to be used
    place: str  # as `Item.arrival`

    @property
    def is_draft(self) -> bool:
        """Its labels are unfinished, and are imported as a draft."""
        return self.labels is not None and self.document.is_unfinished


def with_phrases(project: Project, reading: Reading) -> Reading:
    return replace(reading, openers=project.openers, closers=project.closers)


def with_choices(
    documents: Iterable[Document | Refusal], choices: Choices
) -> Iterator[Document | Refusal]:
    is_replaced = False
    for document in documents:
        if isinstance(document, Refusal):
            yield document
        elif choices and (sheet := document.sheet) and sheet.key in choices:
            is_replaced = True
            try:
                yield from sheet.recut(choices[sheet.key])
            except WenmaiError as error:
                yield Refusal(document.source, error)
        elif not (is_replaced := is_replaced and document.is_sequel):
            yield document


def in_groups(
    project: Project, documents: Iterable[Document | Refusal], use: LabelUse, job: int | None
) -> Iterator[list[Arrival | Refusal]]:
    """Each group is stored in one transaction. The pieces of a long text share a group."""
    kind = project.get_kind()
    group: list[Arrival | Refusal] = []
    characters, deadline = 0, time.monotonic() + GROUP_SECONDS
    for number, one in enumerate(documents):
        is_full = len(group) >= AT_ONCE or characters > GROUP_CHARACTERS
        is_due = is_full or time.monotonic() > deadline
        if group and is_due and (isinstance(one, Refusal) or not one.is_sequel):
            yield group
            group, characters, deadline = [], 0, time.monotonic() + GROUP_SECONDS
        if isinstance(one, Refusal):
            group.append(one)
        else:
            group.append(arrive(project, kind, one, use, f"{job}:{number}" if job else ""))
            characters += len(kind.files.wording(one))
    if group:
        yield group


def arrive(
    project: Project, kind: Kind, document: Document, use: LabelUse, place: str = ""
) -> Arrival | Refusal:
    labels = None
    if use.takes_labels and document.labels is not None:
        try:
            may_be_draft = use.gold and document.is_unfinished
            labels = kind.clean(document.content, document.labels, complete=not may_be_draft)
        except WenmaiError as error:
            return Refusal(document.source, error)
    return Arrival(document, digest_of(document), hashes_of(project, kind, document), labels, place)
