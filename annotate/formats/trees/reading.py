"""Which reader takes which segmented file."""

from collections.abc import Iterator

from annotate.formats.article import Article
from annotate.formats.files import Reader, Refusal, Source
from annotate.formats.rs3 import reader as rs3
from annotate.formats.trees import brackets, dependencies, tokens
from annotate.formats.trees.segmented import Segmented, to_article
from inference.discourse.trees.segments import Unit
from inference.errors import WenmaiError
from inference.schemes import Scheme

READERS: dict[str, Reader[Segmented]] = {
    **dict.fromkeys((".rs3", ".rs4"), rs3.read),
    ".dis": brackets.read,
    ".rsd": dependencies.read,
    **dict.fromkeys((".tok", ".conllu"), tokens.read),
}


def read(
    source: Source, *, with_labels: bool, scheme: Scheme, unit: Unit
) -> Iterator[Article | Refusal]:
    for found in READERS[source.suffix](source):
        if isinstance(found, Refusal):
            yield found
            continue
        try:
            yield to_article(source, found, with_labels=with_labels, scheme=scheme, unit=unit)
        except WenmaiError as error:
            yield Refusal(source.name, error.at(found.name) if found.name else error)
