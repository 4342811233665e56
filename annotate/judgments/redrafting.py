"""Drafts arguments for a person's heads, in the request, from the stored scoring."""

from typing import Any

from annotate.accounts.models import User
from annotate.corpus.models import Item
from annotate.judgments.drafting import draft_arguments
from annotate.judgments.labels import read_units, texts_of
from annotate.messages import tr
from annotate.work.visibility import may_see_prediction
from inference.errors import WenmaiError
from inference.predicate.units import Argument

CANNOT = tr("This prediction cannot draft arguments.")


def redraft(
    item: Item, user: User, *, prediction: int, sentence: int, units: Any
) -> list[tuple[Argument, ...]]:
    """One draft for each unit. Sentences count from 1."""
    scheme = item.project.get_kind().scheme
    if not (scheme.roles and may_see_prediction(item, user, prediction)):
        raise WenmaiError(CANNOT)
    if sentence > len(texts := texts_of(item.content)):
        raise WenmaiError(
            tr(
                "There is no sentence {number}: the text has {size}.",
                number=sentence,
                size=len(texts),
            )
        )
    text = texts[sentence - 1]
    given = read_units(text, units, complete=False, scheme=scheme)
    stored = item.predictions.defer("result").get(pk=prediction)
    if (drafts := draft_arguments(stored, text, given, scheme)) is None:
        raise WenmaiError(CANNOT)
    return [tuple(one for one in draft if one.role in scheme.role_names) for draft in drafts]
