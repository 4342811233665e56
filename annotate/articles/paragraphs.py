"""Divides an article anew by its paragraphs' starts, until work on it begins."""

from bisect import bisect_right
from itertools import accumulate, pairwise

from django.db import transaction

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.corpus.models import Item
from annotate.corpus.selectors import locked
from annotate.corrections.correcting import change_text
from annotate.messages import tr
from annotate.projects.documents import Json
from inference.discourse.trees.tree import check_size
from inference.errors import WenmaiError


@transaction.atomic
def divide(item: Item, *, edition: int, starts: list[int], user: User | None = None) -> None:
    """Cut the article's text at new places. No character of it can change, but for white space."""
    item = locked(item)
    if item.project.kind != "articles":
        raise WenmaiError(tr("Only an article has paragraphs."))
    if item.annotations.exists():
        raise ConflictError(
            tr(
                "Work on this article has started. Correct its text instead, which carries that "
                "over."
            )
        )
    if edition != item.edition:
        raise ConflictError(tr("Its paragraphs were changed after you opened it. Reload the page."))
    old = item.content["paragraphs"]
    text = "".join(old)
    paragraphs = [text[start:end].strip() for start, end in pairwise([*starts, len(text)])]
    if starts[:1] != [0] or starts != sorted(starts) or not all(paragraphs):
        raise WenmaiError(
            tr("The starts must rise from 0, and every paragraph must hold some text.")
        )
    check_size(paragraphs)
    change_text(item, user, edition=edition, steps=_steps(old, starts))


def _steps(paragraphs: list[str], starts: list[int]) -> list[Json]:
    """From the end backwards, so that no step moves the place of a later one."""
    old = list(accumulate(map(len, paragraphs[:-1]), initial=0))
    steps: list[Json] = []
    for place in sorted(set(old) ^ set(starts), reverse=True):
        number = bisect_right(old, place)
        if place in old:
            steps.append({"action": "join", "number": number - 1})
        else:
            steps.append({"action": "split", "number": number, "offset": place - old[number - 1]})
    return steps
