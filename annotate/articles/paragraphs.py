"""Divides an article anew by its paragraphs' starts, until work on it begins."""

from bisect import bisect_right
from itertools import accumulate, pairwise

from django.db import transaction

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.corpus.models import Item
from annotate.corpus.selectors import locked
from annotate.projects.documents import Json
from annotate.work.text_changes import change_text
from inference.discourse.tree import check_size
from inference.errors import WenmaiError


@transaction.atomic
def divide(item: Item, *, edition: int, starts: list[int], user: User | None = None) -> None:
    """Cut the article's text at new places. No character of it can change, but for white space."""
    item = locked(item)
    if item.project.kind != "articles":
        raise WenmaiError("Only an article has paragraphs.", "只有文章才能调整分段。")
    if item.annotations.exists():
        raise ConflictError(
            "Work on this article has started. Correct its text instead, which carries that over.",
            "这篇文章已开始标注。请改用“修改文本”，已有的标注会随之转入。",
        )
    if edition != item.edition:
        raise ConflictError(
            "Its paragraphs were changed after you opened it. Reload the page.",
            "您打开之后，分段已被调整过，请刷新页面。",
        )
    old = item.content["paragraphs"]
    text = "".join(old)
    paragraphs = [text[start:end].strip() for start, end in pairwise([*starts, len(text)])]
    if starts[:1] != [0] or starts != sorted(starts) or not all(paragraphs):
        raise WenmaiError(
            "The starts must rise from 0, and every paragraph must hold some text.",
            "各段的起点须从 0 开始递增，且每段都不能为空。",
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
