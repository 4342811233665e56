"""Parses an article again around a person's pins, in the request, from the stored scoring."""

from typing import Any

from annotate.accounts.models import User
from annotate.articles.documents import to_labels, to_result
from annotate.corpus.models import Item, StoredScoring
from annotate.messages import tr
from annotate.projects.documents import Json
from annotate.work.visibility import may_see_prediction
from inference.discourse.building import build, rate
from inference.discourse.decoding import Strategy
from inference.discourse.pins import read_pins
from inference.discourse.scoring import Scoring
from inference.discourse.tree import check_node
from inference.errors import WenmaiError


def reparse(
    item: Item,
    user: User,
    *,
    prediction: int,
    pins: Any,
    nodes: Any,
    strategy: Strategy,
    rebuild: bool,
) -> Json:
    """No tree is stored. Without `rebuild`, `nodes` come back as they are, with their figures."""
    named = item.predictions.filter(pk=prediction)
    stored = StoredScoring.objects.filter(prediction__in=named).first()
    if not (stored and may_see_prediction(item, user, prediction)):
        raise WenmaiError(tr("This prediction cannot be parsed again."))
    scheme = item.project.rules.scheme
    scoring = Scoring.from_bytes(bytes(stored.data))
    previous = to_labels(item.content, {"nodes": nodes}).nodes
    pinned = read_pins(pins, scheme=scheme)
    for node in previous:
        check_node(node, scoring.size, scheme=scheme)
    built, trace = build(scoring, pins=pinned, previous=previous, strategy=strategy, scheme=scheme)
    return to_result(built if rebuild else rate(scoring, previous, pins=pinned), trace)
