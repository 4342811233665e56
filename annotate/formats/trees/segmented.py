"""A document as such a file holds it, and the article that it makes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from annotate.formats.article import Article, Labels
from annotate.formats.files import Source
from annotate.formats.names import safe_stem, stem_of
from annotate.formats.splits import split_of
from annotate.formats.text import clean_lines
from annotate.formats.trees.breaks import breaks_from, within_limit
from annotate.messages import tr
from inference.discourse.spans.characters import check_text
from inference.discourse.trees.segments import MAX_UNITS, Segment, Unit, cut
from inference.discourse.trees.tree import Node, top_down
from inference.errors import Message, TreeError, WenmaiError
from inference.messages import listed
from inference.schemes import ALL, Scheme
from inference.schemes.declarations import Declaration

NO_TEXT = tr("The segment holds no text.")


@dataclass(frozen=True)
class Segmented:
    texts: Sequence[str]  # of its segments
    nodes: Sequence[Node] | None = None  # None if it has no tree, not even a part of one
    title: str = ""
    name: str = ""  # if the file holds several
    breaks: Sequence[int] = ()  # the index of each segment that starts a later paragraph
    declarations: Sequence[Declaration] = ()  # of its header
    original: str = ""
    warnings: Sequence[Message] = ()  # about its tree


def check_count(count: int) -> None:
    if count > MAX_UNITS:
        raise WenmaiError(
            tr("It has {count} segments; the limit is {limit}.", count=count, limit=MAX_UNITS)
        )


def shifted(nodes: Sequence[Node], by: int) -> list[Node]:
    return [
        replace(node, children=tuple((first + by, last + by) for first, last in node.children))
        for node in nodes
    ]


def to_article(
    source: Source, found: Segmented, *, with_labels: bool, scheme: Scheme, unit: Unit
) -> Article:
    """Where the unit is the paragraph, each segment is one."""
    check_count(len(found.texts))
    paragraphs, segments, warnings = list(found.texts), None, list[Message]()
    if unit != "paragraph":
        breaks, warnings = _breaks(source, found)
        paragraphs, segments = _lay_out(found.texts, breaks)
        check_text(paragraphs)
    labels = None
    if with_labels and found.nodes is not None:
        _check_relations(nodes := top_down(found.nodes), scheme)
        labels = Labels(nodes, [None] * len(paragraphs), scheme=scheme, segments=segments)
    article = Article(
        source=f"{source.name}:{found.name}" if found.name else source.name,
        stem=safe_stem(found.name) if found.name else stem_of(source.name),
        title=found.title,
        dateline="",
        paragraphs=paragraphs,
        segments=segments,
        labels=labels,
        original=found.original if with_labels else "",
        split=split_of(source.folders),
        warnings=[*warnings, *found.warnings] if with_labels else warnings,
    )
    return article.with_current_names().checked(complete=False)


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


def _breaks(source: Source, found: Segmented) -> tuple[Sequence[int], list[Message]]:
    """From the text file beside it, with any doubts."""
    if not (twin := source.twin(".txt")):
        return found.breaks, []
    try:
        lines = clean_lines(twin.text)
    except WenmaiError as error:
        reason = error.at(twin.name).message
        return [], [tr("It has no paragraph breaks. {reason}", reason=reason)]
    if len(lines) > 1 and "".join(lines[0].split()) == "".join(found.title.split()):
        del lines[0]
    texts = found.texts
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


def with_tree(texts: Sequence[str], nodes: Sequence[Node], *more: Message) -> Segmented:
    """For a file without a header, whose relations are those that it uses."""
    used = {(node.relation, "multinuc" if node.center == ALL else "rst"): None for node in nodes}
    has_tree = nodes or len(texts) == 1
    return Segmented(texts, nodes if has_tree else None, declarations=list(used), warnings=more)
