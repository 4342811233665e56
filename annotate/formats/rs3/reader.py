"""Reads an rs3 or rs4 file as an article. The file is kept, for what a tree does not hold."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from annotate.formats.article import Article, Labels
from annotate.formats.files import Source
from annotate.formats.names import stem_of
from annotate.formats.rs3.breaks import breaks_from, within_limit
from annotate.formats.rs3.structure import Structure, place_of
from annotate.formats.splits import split_of
from annotate.formats.text import clean_lines
from annotate.formats.xml_text import DECLARATION
from annotate.messages import tr
from inference.discourse.spans.characters import check_text
from inference.discourse.trees.segments import Segment, Unit, cut
from inference.discourse.trees.tree import Node, show, top_down
from inference.errors import Message, TreeError, WenmaiError
from inference.messages import listed
from inference.schemes import Scheme


def read(
    source: Source, *, with_labels: bool = True, scheme: Scheme, unit: Unit = "paragraph"
) -> Iterator[Article]:
    """Where the unit is the paragraph, each segment is one."""
    structure = Structure(source.text)
    _check_texts(structure)
    paragraphs, segments, warnings = structure.texts, None, list[Message]()
    if unit != "paragraph":
        breaks, warnings = _breaks(source, structure.texts)
        paragraphs, segments = _lay_out(structure.texts, breaks)
        check_text(paragraphs)
    labels = None
    if with_labels and (structure.nodes or len(structure.texts) == 1):
        _check_relations(nodes := top_down(structure.nodes), scheme)
        labels = Labels(nodes, [None] * len(paragraphs), scheme=scheme, segments=segments)
    if with_labels:
        warnings += _unsupported(structure)
    article = Article(
        source=source.name,
        stem=stem_of(source.name),
        title="",
        dateline="",
        paragraphs=paragraphs,
        segments=segments,
        labels=labels,
        original=DECLARATION.sub("", source.text).lstrip() if with_labels else "",
        split=split_of(source.folders),
        warnings=warnings,
    )
    yield article.with_current_names().checked(complete=False)


def _check_relations(nodes: Sequence[Node], scheme: Scheme) -> None:
    names = dict.fromkeys(node.relation for node in nodes)
    if lacking := [name[:40] for name in names if not scheme.current(name)]:
        raise TreeError(
            tr(
                "The project's scheme lacks these relations: {names}. Add them to the scheme, or "
                "import the file into a new project, which takes its relations from the file.",
                names=listed(lacking[:20]),
            )
        )


def _check_texts(structure: Structure) -> None:
    for segment, text in zip(structure.segments, structure.texts, strict=True):
        if not text.strip():
            raise WenmaiError(tr("The segment holds no text.")).at(place_of(segment))


def _unsupported(structure: Structure) -> Iterator[Message]:
    """What a tree cannot hold."""
    if structure.lone:
        yield tr(
            "Multinuc groups with only one child are no nodes (groups: {count}; first: {place}).",
            count=len(structure.lone),
            place=place_of(structure.lone[0]),
        )
    for node, names in structure.mixed.items():
        yield tr(
            "The children of the list over segments {span} have different relations ({names}). It "
            "is shown as {relation}, and written to rs3 as it came unless it is edited.",
            span=show(node.span),
            names=listed(dict.fromkeys(names)),
            relation=node.relation,
        )


def _breaks(source: Source, texts: Sequence[str]) -> tuple[list[int], list[Message]]:
    """From the text file beside it, with any doubts."""
    if not (twin := source.twin(".txt")):
        return [], []
    try:
        lines = clean_lines(twin.text)
    except WenmaiError as error:
        reason = error.at(twin.name).message
        return [], [tr("It has no paragraph breaks. {reason}", reason=reason)]
    breaks, warnings = breaks_from(lines, texts), []
    if "".join("".join(lines).split()) != "".join("".join(texts).split()):
        warnings.append(
            tr("The words of {name} differ from the segments', which were kept.", name=twin.name)
        )
    if (lost := len(lines) - 1 - len(breaks)) > 0:
        warnings.append(
            tr(
                "Paragraph breaks of {name} that are not between two segments were not used: "
                "{count}.",
                name=twin.name,
                count=lost,
            )
        )
    return breaks, warnings


def _lay_out(texts: Sequence[str], breaks: Sequence[int]) -> tuple[list[str], list[Segment]]:
    edges = [0, *within_limit(breaks, texts), len(texts)]
    groups = [texts[first:last] for first, last in pairwise(edges)]
    paragraphs = ["".join(group) for group in groups]
    return paragraphs, cut(paragraphs, (accumulate(map(len, group)) for group in groups))
