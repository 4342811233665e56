"""The state that a reviewer decides on. A decision made on an earlier one is refused."""

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.corpus.models import Item
from annotate.messages import tr
from annotate.work import exposures
from annotate.work.models import Revision


def handed_in(item: Item, reviewer: User) -> list[int]:
    """The revisions that stand: all submissions and proposals but their own approval."""
    others = item.annotations.filter(is_withheld=False).exclude(author=reviewer, is_review=True)
    return sorted(pk for pair in others.values_list("submission", "proposal") for pk in pair if pk)


def basis_of(item: Item, reviewer: User) -> str:
    """Those revisions, and how often work has been sent back."""
    returns = item.notes.exclude(recipient=None).count()
    return ".".join(map(str, handed_in(item, reviewer))) + (f"-{returns}" if returns else "")


def require_basis(item: Item, reviewer: User, basis: str | None) -> None:
    """A request that names none is judged by what its sender has been shown."""
    if basis == basis_of(item, reviewer):
        return
    news = Revision.objects.filter(pk__in=handed_in(item, reviewer))
    shown = exposures.seen_by(item, reviewer).exclude(revision=None)
    if basis is None:
        news = news.exclude(annotation__author=reviewer).exclude(pk__in=shown.values("revision"))
    else:
        named = basis.partition("-")[0].split(".")
        news = news.filter(pk__in=[pk for pk in handed_in(item, reviewer) if str(pk) not in named])
    if approval := news.filter(annotation__is_review=True, is_carried=False).last():
        name = str(approval.annotation.author)
        raise ConflictError(
            tr(
                "{name} has approved this meanwhile. Reload the page to see their decision.",
                name=name,
            )
        )
    if basis is not None or (shown.exists() and news.exists()):
        raise ConflictError(
            tr(
                "An answer changed or was sent back after you opened this. Reload the page to "
                "see it."
            )
        )
