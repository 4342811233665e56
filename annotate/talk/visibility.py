"""Who reads which threads. A comment may give an answer away."""

from django.db.models import Q, QuerySet

from annotate.accounts.models import User
from annotate.corpus.models import ItemStatus
from annotate.projects.access import visible_projects
from annotate.projects.models import Project, Role
from annotate.talk.models import Participant, Thread
from annotate.work.queue import holders
from annotate.work.selectors import returned


def visible_threads(user: User) -> QuerySet[Thread]:
    """An annotator reads those that they are in. A reviewer reads all, once all answers are in.

    While several people are to answer an item, one who might be among them reads only the threads
    that they began, unless their answer has been sent back.
    """
    reviewed = Project.objects.all()
    if not user.is_superuser:
        reviewed = reviewed.filter(
            members__user=user, members__role__in=(Role.REVIEWER, Role.ADMIN)
        )
    reviews = Q(item__project__in=reviewed)
    is_answered = Q(item__status__in=(ItemStatus.DISPUTED, ItemStatus.FINISHED))
    takes_part = Q(pk__in=Participant.objects.filter(user=user).values("thread"))
    is_free_to = (
        is_answered
        | Q(item__slots=1)
        | Q(item__in=returned().filter(author=user).values("item"))
        | (reviews & ~Q(item__in=holders(browsing=False).filter(user=user).values("item")))
    )
    threads = Thread.objects.filter(item__project__in=visible_projects(user))
    return threads.filter(Q(author=user) | (takes_part & is_free_to) | (reviews & is_answered))
