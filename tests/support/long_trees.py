"""Long scorings at random, with the fictional text that they are of."""

import numpy as np

from inference.discourse.decoding.head import Head
from inference.discourse.decoding.head_scoring import HeadScoring, breaks_of, classes_of
from inference.discourse.trees.segments import at_punctuation
from inference.schemes import GCDT

# After a clause, the chances of a comma, of a full stop, and of a full stop that ends a paragraph
SHAPES = {
    "prose": (0.62, 0.26, 0.12),
    "one paragraph": (0.62, 0.38, 0),
    "one sentence": (1, 0, 0),
    "paragraphs": (0, 0, 1),
}


def random_text(size, seed=0, shape="prose"):
    """Paragraphs that `at_punctuation` cuts into `size` segments."""
    marks = np.random.default_rng([size, seed]).choice(["，", "。", "。\n"], size, p=SHAPES[shape])
    marks[-1] = "。"
    return "".join(f"虚构的第{at}件事{mark}" for at, mark in enumerate(marks, 1)).split("\n")


def random_head(chance, size, hidden, outputs, scale):
    def normal(*shape):
        return chance.normal(size=shape).astype(np.float32)

    first, middle, last = normal(3, size + 1, hidden) / 2
    out = scale * normal(hidden, outputs) / hidden**0.5
    return Head(
        first, middle, last, normal(2, 12, hidden) / 3, normal(0, hidden), out, normal(outputs)
    )


def scoring_of(paragraphs, segments=None, seed=0, *, scheme=GCDT, hidden=(16, 16), scale=4):
    """As a trained model does, it mostly divides at the larger breaks."""
    segments = segments or at_punctuation(paragraphs)
    chance, size = np.random.default_rng([len(segments), seed]), len(segments)
    classes = classes_of(scheme)
    breaks = breaks_of(paragraphs, segments)
    split = random_head(chance, size, hidden[0], 1, scale)
    split.middle[:, 0], split.out[0] = 4 + 3 * breaks, 2
    labels = random_head(chance, size, hidden[1], len(classes), scale)
    labels.bias[[scheme.is_list(*one) and one[0] == scheme.default_list for one in classes]] += 5
    links = np.zeros((size + 1, 0), int)
    return HeadScoring(
        split=split, labels=labels, links=links, breaks=breaks, scheme=scheme, segments=segments
    )


def random_long_scoring(size, seed=0, shape="prose", **options):
    """`random_text` with the same arguments gives its paragraphs."""
    return scoring_of(random_text(size, seed, shape), seed=seed, **options)
