"""An admin's merging and splitting of paragraphs, until work on the article starts."""

from dataclasses import replace
from itertools import pairwise

from django.db import transaction

from annotate.articles.documents import to_article, to_document
from annotate.config.api import ConflictError
from annotate.corpus.models import Item, ItemStatus
from annotate.corpus.selectors import locked
from annotate.learning.predicting import request_predictions
from inference.errors import WenmaiError


@transaction.atomic
def divide(item: Item, *, edition: int, starts: list[int]) -> None:
    """Cut the article's text at new places. No character of it can change, but for white space."""
    item = locked(item)
    if item.project.kind != "articles":
        raise WenmaiError("Only an article has paragraphs.", "只有文章才能调整分段。")
    if item.annotations.exists():
        raise ConflictError(
            "Work on this article has started, so its paragraphs stay as they are.",
            "这篇文章已开始标注，不能再调整分段。",
        )
    if edition != item.edition:
        raise ConflictError(
            "Its paragraphs were changed after you opened it. Reload the page.",
            "您打开之后，分段已被调整过，请刷新页面。",
        )
    article = to_article(item.to_document())
    text = "".join(article.paragraphs)
    paragraphs = [text[start:end].strip() for start, end in pairwise([*starts, len(text)])]
    if starts[:1] != [0] or starts != sorted(starts) or not all(paragraphs):
        raise WenmaiError(
            "The starts must rise from 0, and every paragraph must hold some text.",
            "各段的起点须从 0 开始递增，且每段都不能为空。",
        )
    if paragraphs == article.paragraphs:
        return
    document = to_document(replace(article, paragraphs=paragraphs).checked())
    item.title, item.size, item.content = document.title, document.size, document.content
    item.edition, item.original, item.prediction = edition + 1, "", None
    item.status, item.confidence = ItemStatus.NEW, None
    item.save()
    item.predictions.all().delete()  # they number the old paragraphs, and nobody built on them
    item.failures.all().delete()
    request_predictions(item.project)
