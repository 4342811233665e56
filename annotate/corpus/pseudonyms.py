"""Gives an import's documents their pseudonyms, before anything of them is stored or reported."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from annotate.corpus.digests import digest_of, items_by_digest
from annotate.corpus.near_duplicates import Index, hashes_of
from annotate.formats.files import Refusal
from annotate.formats.pseudonyms.replacing import Pseudonyms, Replacement, Wishes
from annotate.projects.corrections import TextRules, masked
from annotate.projects.documents import Document
from annotate.projects.models import Project
from annotate.projects.pseudonyms import masks_of
from inference.errors import WenmaiError


def with_pseudonyms(
    project: Project,
    documents: Iterable[Document | Refusal],
    wishes: Wishes | None,
    tell: Callable[[Sequence[Replacement]], object] = len,
    *,
    are_opinions: bool = False,
) -> Iterator[Document | Refusal]:
    """`tell` is given what was replaced in each text."""
    kind = project.get_kind()
    if not (wishes and kind.pseudonyms and kind.text):
        yield from documents
        return
    for pieces in _texts(kind.text, documents):
        if isinstance(pieces, Refusal):
            yield _refusal(pieces, wishes)
            continue
        try:
            after, _, pseudonyms = kind.pseudonyms.replace(pieces, wishes)
        except WenmaiError as error:  # a sentence has grown past its limit
            yield _refusal(Refusal(pieces[0].source, error), wishes)
            continue
        is_known = pseudonyms.found and (
            _is_stored(project, pieces)
            or (are_opinions and all(_labels_one_item(project, piece) for piece in pieces))
        )
        if is_known and not _is_stored(project, after):
            # The project has it with its real names. Left as it is, it counts as a duplicate.
            yield from (replace(a, source=b.source) for a, b in zip(pieces, after, strict=True))
        else:
            tell(pseudonyms.found)
            yield from after


def _texts(
    rules: TextRules, documents: Iterable[Document | Refusal]
) -> Iterator[list[Document] | Refusal]:
    """The pieces of each."""
    pieces: list[Document] = []
    for one in documents:
        if isinstance(one, Refusal):
            yield one
        elif not pieces or rules.continues(pieces[-1], one):
            pieces.append(one)
        else:
            yield pieces
            pieces = [one]
    yield from filter(None, [pieces])


def _is_stored(project: Project, pieces: Sequence[Document]) -> bool:
    digests = {digest_of(piece) for piece in pieces}
    return items_by_digest(project, digests).keys() == digests


def _labels_one_item(project: Project, piece: Document) -> bool:
    """An opinion often has only a judgment's sentences, by which `storing` finds its item."""
    kind = project.get_kind()
    hashes, outline = hashes_of(project, kind, piece), kind.files.outline
    alike = project.items.filter(pk__in=Index([hashes]).with_same_words(hashes))
    fitting = [item for item in alike if outline(item.to_document())[1] == outline(piece)[1]]
    return bool(piece.labels) and len(fitting) == 1


def _refusal(refusal: Refusal, wishes: Wishes) -> Refusal:
    """Whatever is Chinese in the English reason may be quoted from the file."""
    message = refusal.error.message
    pseudonyms = Pseudonyms([message["en"]], refusal.source, wishes)
    reason = masked(message, masks_of(pseudonyms))
    return Refusal(pseudonyms.replaced(refusal.source), WenmaiError(reason))
