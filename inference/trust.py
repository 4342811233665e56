"""How much another system's opinion counts, and how that is learned from finished work."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean

import numpy as np
from numpy.typing import ArrayLike, NDArray

# For each sort of decision, such as "span", what the opinion's choice gains in log-probability
Trust = Mapping[str, float]
Curve = NDArray[np.float64]  # the log-likelihood of the right answers at each of WEIGHTS
Evidence = Mapping[str, Curve]  # of one text, by sort of decision

WEIGHTS = np.linspace(0, 4, 21)
# For a source that is named in a command. Those of trees fit one large language model.
USUAL: Trust = {"span": 1.0, "label": 2.2, "head": 3.0, "argument": 3.0}
CAUTIOUS = 0.6  # for a project's source, until finished work says more
SPREAD = 0.5  # of the normal prior around it
# What a weight must gain over none, in log-likelihood: this much a text, up to the margin.
# Without that, a useless source often keeps a little weight by chance.
MARGIN_A_TEXT, MARGIN = 0.1, 3.0


def fit_trust(evidence: Iterable[Evidence]) -> dict[str, float]:
    """The likeliest weights. A sort of decision that no text had is left out."""
    prior = -(((WEIGHTS - CAUTIOUS) / SPREAD) ** 2) / 2
    curves = defaultdict[str, list[Curve]](list)
    for text in evidence:
        for name, curve in text.items():
            curves[name].append(curve)
    trust = {}
    for name, each in curves.items():
        total = prior + sum(each) - (WEIGHTS > 0) * min(MARGIN_A_TEXT * len(each), MARGIN)
        trust[name] = round(float(WEIGHTS[total.argmax()]), 1)
    return trust


def overall(trust: Trust) -> float:
    return fmean(trust.values() or [CAUTIOUS])


def pooled(trusts: Sequence[Trust], name: str) -> list[float]:
    """The weights of several opinions on one text.

    Systems make the same mistakes, so together they count no more than the best of them.
    """
    weights = [trust.get(name, CAUTIOUS) for trust in trusts]
    return [weight and weight**2 / sum(weights) for weight in weights]


def curve_of(chances: ArrayLike, is_right: ArrayLike, shares: ArrayLike = 1.0) -> Curve:
    """Of separate choices: the model's chance of what the opinion chose, and if that was right.

    A choice gains its share of the weight.
    """
    chance = np.asarray(chances, float)
    gains = WEIGHTS[:, None] * shares  # type: ignore[operator]
    curves = gains * np.asarray(is_right) - np.log(1 - chance + chance * np.exp(gains))
    return curves.sum(axis=1)  # type: ignore[no-any-return]
