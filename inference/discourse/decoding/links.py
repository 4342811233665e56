"""How a candidate node lies among a text's sections and its likest leaves.

Each post links to a few others, so this is found for any candidate from a table of one row a post.
"""

import numpy as np
from numpy.typing import NDArray

from inference.discourse.decoding.chart import Indices

Links = NDArray[np.integer]  # [posts, LINKS] of posts, or NONE. A model may use none: [posts, 0]

NONE = -1
KINDS = 3  # of section: under a heading, a numbered item or a question
# For each kind, the end of the section that opens here and of the one whose body begins here, then
# the two ends of the innermost section around the post
SECTION_END, BODY_END, AROUND_START, AROUND_END = range(0, 4 * KINDS, KINDS)
WIDEST_START = 4 * KINDS  # of the sections that end here
SIBLINGS_START, SIBLINGS_END = WIDEST_START + 1, WIDEST_START + 2  # of the section that opens here
RANKING = SIBLINGS_END + 1  # on each side, the nearest post that ranks higher, and as high
LIKEST = RANKING + 4  # on each side: see `likest_links`
LINKS = LIKEST + 2
SIDES = 5  # where a post can lie: before a span, at its start, inside, at its end, or after it
FIT_SIZE = 3 * (3 * KINDS + 3)
DESCRIPTION_SIZE = FIT_SIZE + (LINKS - RANKING) * SIDES


def describe(links: Links, i: Indices, k: Indices, j: Indices) -> NDArray[np.float32]:
    """[candidates, DESCRIPTION_SIZE] of flags.

    They say how each node and its two children fit the sections, and where the gap's links lie.
    """
    if not links.shape[1]:
        return np.zeros((len(k), 0), np.float32)
    linked = links[k, RANKING:].T
    sides = np.sign(linked - i) + np.sign(linked - j) + 2
    flags = [*_fit(links, i, j), *_fit(links, i, k), *_fit(links, k, j)]
    flags += [given == side for given in sides for side in range(SIDES)]
    return np.array(flags, np.float32).T


def _fit(links: Links, start: Indices, end: Indices) -> list[NDArray[np.bool_]]:
    first, last = links.T.take(start, axis=1), links.T.take(end, axis=1)
    flags = []
    for kind in range(KINDS):
        outer_end = first[AROUND_END + kind]
        crosses = (last[AROUND_START + kind] > start) | ((outer_end != NONE) & (outer_end < end))
        flags += [crosses, first[SECTION_END + kind] == end, first[BODY_END + kind] == end]
    is_rest = (last[WIDEST_START] != NONE) & (last[WIDEST_START] < start)  # of a section
    is_several = first[SECTION_END : SECTION_END + KINDS].max(axis=0) < end
    to_last = is_several & (first[SIBLINGS_END] == end)
    to_sibling = (first[SIBLINGS_START] != NONE) & (first[SIBLINGS_START] == last[SIBLINGS_START])
    return [*flags, is_rest, to_last | (is_several & to_sibling), to_last]
