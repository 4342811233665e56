"""What the editor shows a reviewer of an item."""

from annotate.accounts.models import User
from annotate.corpus.models import Item
from annotate.review import decisions
from annotate.work.editor import Work
from annotate.work.final_annotation import answers_to


def open_review(item: Item, user: User) -> Work:
    """Every answer. The labels are the reviewer's own draft, else the final or the first answer."""
    decisions.require_answered(item)
    answers = answers_to(item)
    own = item.annotations.filter(author=user, is_review=True).first()
    start = item.final or answers[0].submission
    assert start
    # A draft made before the latest submission would hide what that submission changed.
    if own and own.latest and own.latest.pk > max(decisions.submissions(item, user), default=0):
        start = own.latest
    return Work(
        item=item,
        own=own,
        labels=start.labels,
        notes=list(item.notes.select_related("author", "recipient").order_by("pk")),
        next_item=decisions.peek(item.project, user, besides=item.pk),
        can_review=True,
        answers=answers,
        basis=decisions.basis_of(item, user),
    )
