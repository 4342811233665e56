"""Parses an article again around a person's pins, in the request, from the stored scoring."""

from typing import Any

from annotate.accounts.models import User
from annotate.articles.documents import to_result
from annotate.articles.opinions import weighed
from annotate.corpus.models import Item
from annotate.formats.article import Labels
from annotate.messages import tr
from annotate.projects.documents import Json
from annotate.work.visibility import may_see_prediction
from inference.discourse.decoding.building import Parsing
from inference.discourse.decoding.steps import Strategy
from inference.discourse.trees.pins import read_pins
from inference.discourse.trees.segments import read_segments
from inference.discourse.trees.tree import check_node
from inference.errors import WenmaiError
from inference.folders.scorings import read_scoring


def reparse(
    item: Item,
    user: User,
    *,
    prediction: int,
    pins: Any,
    nodes: Any,
    strategy: Strategy,
    rebuild: bool,
    segments: Any = None,
) -> Json:
    """No tree is stored. Without `rebuild`, `nodes` come back as they are, with their figures."""
    named = item.predictions.filter(pk=prediction).defer("result").first()
    if not (named and (stored := named.scoring()) and may_see_prediction(item, user, prediction)):
        raise WenmaiError(tr("This prediction cannot be parsed again."))
    scheme, paragraphs = item.project.get_kind().scheme, item.content["paragraphs"]
    scoring = read_scoring(stored)
    if opinions := named.opinions_in(item.project):
        scoring = weighed(item.content, scoring, opinions, scheme)
    if segments is not None:
        scoring = scoring.carried_to(read_segments(segments, paragraphs), paragraphs)
    leaves = scoring.segments
    previous = Labels.from_dict(
        {"nodes": nodes}, len(paragraphs), segments=leaves, scheme=scheme
    ).nodes
    pinned = read_pins(pins, scheme=scheme)
    for node in previous:
        check_node(node, scoring.size, scheme=scheme, segmented=bool(leaves))
    parse = Parsing(scoring, pins=pinned, strategy=strategy, onto=scheme)
    built = parse.tree(previous)  # which also finds pins that contradict each other
    return to_result(built if rebuild else parse.rate(previous), parse.trace, leaves)
