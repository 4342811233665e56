"""Who reads which threads. A comment may give an answer away."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet

from annotate.accounts.models import User
from annotate.corpus.models import Item, ItemStatus
from annotate.projects.access import visible_projects
from annotate.projects.models import Project, Role
from annotate.talk.models import Participant, Thread
from annotate.work import exposures
from annotate.work.models import Annotation, Exposure, Note
from annotate.work.queue import holders

IS_ANSWERED = Q(item__status__in=(ItemStatus.DISPUTED, ItemStatus.FINISHED))


def visible_threads(user: User) -> QuerySet[Thread]:
    """An annotator reads those that they are in. A reviewer reads all, once all answers are in.

    Someone whose answer must stay independent reads only the threads that they began.
    """
    takes_part = Q(pk__in=Participant.objects.filter(user=user).values("thread"))
    threads = Thread.objects.filter(item__project__in=visible_projects(user))
    return threads.filter(
        Q(author=user) | (takes_part & _owes_nothing(user)) | (_reviews(user) & IS_ANSWERED)
    )


def would_lose_independence(item: Item, user: User) -> bool:
    """Whether reading the replies in their own threads on the item would cost them that."""
    threads = Thread.objects.filter(~_owes_nothing(user), item=item, author=user)
    return threads.exists() and exposures.is_independent(item, user)


def is_quotable(user: User) -> Q:
    """Threads whose comments they may be shown without asking: it costs no independent answer.

    A reviewer who has annotated in the project may yet be wanted for one.
    """
    answers = Annotation.objects.filter(author=user, is_review=False)
    annotates = Q(item__project__in=answers.values("item__project"))
    return was_told(user) | _is_compared_already(user) | (_owes_nothing(user) & ~annotates)


def was_told(user: User, shown: Sequence[str] = exposures.TELLING) -> Q:
    return Q(item__in=Exposure.objects.filter(user=user, shown__in=shown).values("item"))


def _reviews(user: User) -> Q:
    reviewed = Project.objects.all()
    if not user.is_superuser:
        reviewed = reviewed.filter(
            members__user=user, members__role__in=(Role.REVIEWER, Role.ADMIN)
        )
    return Q(item__project__in=reviewed)


def _is_compared_already(user: User) -> Q:
    """Or the text takes only one answer."""
    sent_back = Note.objects.filter(recipient=user).values("item")
    return IS_ANSWERED | Q(item__slots=1) | Q(item__in=sent_back)


def _owes_nothing(user: User) -> Q:
    """The threads on items where this person's independence no longer matters.

    Sending work back does not hide a thread that they could already read.
    """
    submitted = Annotation.objects.filter(author=user, submitted_at__isnull=False)
    return (
        _is_compared_already(user)
        | (Q(item__in=submitted.values("item")) & was_told(user))
        | (_reviews(user) & ~Q(item__in=holders(browsing=False).filter(user=user).values("item")))
    )
