"""Where a learner's tree departs from the right one, and what the parse should have done there."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from annotate.articles.documents import to_labels
from annotate.formats.article import Labels
from annotate.messages import tr
from annotate.projects.cases import Mistake, Place
from annotate.projects.documents import Json
from inference.discourse.decoding.building import build
from inference.discourse.decoding.steps import Step
from inference.discourse.trees.pins import read_pins
from inference.discourse.trees.segments import leaf_texts
from inference.discourse.trees.tree import Node, Span, binarise, by_span, show, top_down
from inference.errors import Message
from inference.folders.scorings import read_scoring
from inference.schemes import Scheme

QUOTED = 8  # characters


def find(
    content: Json, given: Json, right: Json, scheme: Scheme, scoring: bytes | None
) -> list[Mistake]:
    """If the segmentations differ, spans cannot be compared, so only cuts are reported."""
    paragraphs = content["paragraphs"]
    theirs, ours = (to_labels(content, one, scheme) for one in (given, right))
    cuts, edges = (_edges(paragraphs, one) for one in (theirs, ours))
    if cuts != edges:
        return list(_wrong_cuts("".join(paragraphs), cuts, edges))
    found = list(_wrong_nodes(theirs.nodes, ours.nodes, edges, scheme))
    if found and scoring:
        scored = read_scoring(scoring)
        if scored.segments and theirs.segments:
            scored = scored.carried_to(theirs.segments, paragraphs)
        pins = read_pins(given.get("pins", []), scheme=scheme)
        nodes, trace = build(scored, pins=pins, onto=scheme)
        # With re-parsing off, the trace is not how their tree came about.
        if by_span(binarise(nodes)).keys() == by_span(binarise(theirs.nodes)).keys():
            step, move = _first_wrong_move(trace, binarise(ours.nodes))
            found[0] = found[0]._replace(step=step, move=move)
    return found


def _edges(paragraphs: Sequence[str], labels: Labels) -> list[int]:
    return list(accumulate(map(len, leaf_texts(paragraphs, labels.segments)), initial=0))


def _wrong_cuts(text: str, given: list[int], right: list[int]) -> Iterator[Mistake]:
    wanted = set(right)
    for at in sorted(wanted.symmetric_difference(given)):
        before, after = text[:at][-QUOTED:].strip(), text[at : at + QUOTED].strip()
        if at in wanted:
            message = tr(
                "A cut is missing between “{before}” and “{after}”.", before=before, after=after
            )
        else:
            message = tr(
                "There is no cut between “{before}” and “{after}”: merge the two.",
                before=before,
                after=after,
            )
        yield Mistake((at - 1, at + 1), message)


def _wrong_nodes(
    given: Sequence[Node], right: Sequence[Node], edges: list[int], scheme: Scheme
) -> Iterator[Mistake]:
    """Structure first, from the top. What lies under a wrong division is not named on its own."""
    theirs, relabelled = by_span(given), []
    for node in top_down(right):
        if not (other := theirs.get(node.span)):
            continue
        place: Place = edges[node.span[0] - 1], edges[node.span[1]]
        span, name = show(node.span), scheme[node.relation].names
        if other.children != node.children:
            yield Mistake(
                place,
                tr(
                    "{span} divides into {right}, as {relation}, and not into {given}.",
                    span=span,
                    right=_parts(node.children),
                    relation=name,
                    given=_parts(other.children),
                ),
                node.relation,
            )
        elif other.relation != node.relation:
            wrong = scheme[other.relation].names
            message = tr("{span} is {right}, and not {given}.", span=span, right=name, given=wrong)
            relabelled.append(Mistake(place, message, node.relation))
        elif other.center != node.center:
            relabelled.append(Mistake(place, _nucleus(node), node.relation))
    yield from relabelled


def _nucleus(node: Node) -> Message:
    span = show(node.span)
    if len(node.nuclei) > 1:
        return tr("All parts of {span} are nuclei.", span=span)
    return tr("The nucleus of {span} is {nucleus}.", span=span, nucleus=_parts(node.nuclei))


def _parts(spans: Sequence[Span]) -> str:
    return " | ".join(show(span) if span[0] < span[1] else str(span[0]) for span in spans)


def _first_wrong_move(
    trace: Sequence[Step], right: Sequence[Node]
) -> tuple[int | None, Message | None]:
    """The first step that made a wrong move although a right one was possible."""
    families = {node.children for node in right}
    for number, step in enumerate(trace):
        units, moves = step.units, {}
        for before, after in pairwise(units):
            moves["split", before[1]] = (units[0][0], before[1]), (after[0], units[-1][1])
            moves["combine", before[1]] = before, after
        good = [move for move, children in moves.items() if children in families]
        good.sort(key=lambda move: move[0] != step.action)
        if good and (step.action, step.boundary) not in good:
            left, other = (_parts([span]) for span in moves[good[0]])
            if good[0][0] == "split":
                advice = tr(
                    "At step {number}, split into {left} and {right}.",
                    number=number + 1,
                    left=left,
                    right=other,
                )
            else:
                advice = tr(
                    "At step {number}, combine {left} with {right}.",
                    number=number + 1,
                    left=left,
                    right=other,
                )
            return number, advice
    return None, None
