"""Beginning a thread, answering in it, reading it and resolving it."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import F, Max, OuterRef, Prefetch, Q, QuerySet, Subquery

from annotate.accounts.models import User
from annotate.corpus.anchors import running_text
from annotate.corpus.models import Item
from annotate.corpus.selectors import locked
from annotate.messages import tr
from annotate.projects.access import role_of
from annotate.projects.cases import Place
from annotate.projects.models import Project, Role
from annotate.talk.models import Participant, Remark, Thread
from annotate.talk.visibility import visible_threads
from annotate.work import admission, exposures
from inference.errors import WenmaiError

MAX_THREADS, MAX_REMARKS = 1000, 200  # on one item, and in one thread


def people_of(project: Project) -> QuerySet[User]:
    """Those who can be addressed."""
    is_in = Q(pk__in=project.members.values("user")) | Q(is_superuser=True)
    return User.objects.filter(is_in, is_active=True).order_by("username")


@transaction.atomic
def begin(
    item: Item,
    author: User,
    *,
    text: str,
    about: str = "text",
    place: Place = (0, 0),
    to: int | None = None,
    edition: int | None = None,
) -> Thread:
    """Addressed to nobody, it goes to the project's reviewers and admins."""
    item = locked(item)
    admission.require_current(item, edition)
    if place[1] > len(running_text(item)):
        raise WenmaiError(tr("That place is not in the text."))
    if Thread.objects.filter(item=item).count() >= MAX_THREADS:
        raise WenmaiError(tr("A text has at most {limit} threads.", limit=MAX_THREADS))
    start, end = place
    thread = Thread.objects.create(item=item, start=start, end=end, about=about, author=author)
    if to is None:
        leads = item.project.members.exclude(role=Role.ANNOTATOR).values("user")
        _include(thread, people_of(item.project).filter(Q(pk__in=leads) | Q(is_superuser=True)))
    reply(thread, author, text=text, to=to)
    return thread


@transaction.atomic
def reply(thread: Thread, author: User, *, text: str, to: int | None = None) -> None:
    """It opens a resolved thread again."""
    recipient = User.objects.filter(pk=to).first() if to else None
    if to and not (recipient and role_of(recipient, thread.item.project)):
        raise WenmaiError(tr("Name a person in this project."))
    if thread.remarks.count() >= MAX_REMARKS:
        raise WenmaiError(tr("A thread has at most {limit} comments.", limit=MAX_REMARKS))
    thread.remarks.create(author=author, recipient=recipient, text=text)
    _include(thread, filter(None, (author, recipient)))
    thread.participants.update(is_unread=~Q(user=author))
    resolve(thread, None)


def resolve(thread: Thread, by: User | None) -> None:
    """With None, it is open."""
    thread.resolved_by = by
    thread.save(update_fields=["resolved_by"])


def _include(thread: Thread, people: Iterable[User]) -> None:
    rows = [Participant(thread=thread, user=user, is_unread=True) for user in people]
    Participant.objects.bulk_create(rows, ignore_conflicts=True)


def _with_unread(user: User) -> QuerySet[Thread]:
    own = Participant.objects.filter(thread=OuterRef("pk"), user=user)
    return visible_threads(user).annotate(is_unread=Subquery(own.values("is_unread")))


def threads_on(item: Item, user: User) -> QuerySet[Thread]:
    return _with_unread(user).filter(item=item).order_by("start", "-end", "pk")


def read(item: Item, user: User) -> list[Thread]:
    """The threads with their remarks. That the person was shown them is recorded."""
    remarks = Remark.objects.select_related("author", "recipient").order_by("pk")
    found = threads_on(item, user).select_related("resolved_by")
    threads = list(found.prefetch_related(Prefetch("remarks", remarks)))
    if any(one.author_id != user.pk for thread in threads for one in thread.remarks.all()):
        exposures.record(item, user, exposures.Shown.COMMENT)
    if unread := [thread.pk for thread in threads if vars(thread)["is_unread"]]:
        Participant.objects.filter(thread__in=unread, user=user).update(is_unread=False)
    return threads


def inbox(user: User) -> QuerySet[Thread]:
    """The threads that they are in, the unread and then the latest first. It holds no remarks."""
    last = Remark.objects.filter(thread=OuterRef("pk")).order_by("-pk")
    own = _with_unread(user).filter(pk__in=Participant.objects.filter(user=user).values("thread"))
    return (
        own.annotate(
            last_at=Max("remarks__created_at"),
            last_by=Subquery(last.values("author__username")[:1]),
        )
        .select_related("item__project")
        .defer("item__original")
        .order_by(F("is_unread").desc(), "-last_at")
    )


def count_unread(user: User) -> int:
    unread = Participant.objects.filter(user=user, is_unread=True)
    return visible_threads(user).filter(pk__in=unread.values("thread")).count()
