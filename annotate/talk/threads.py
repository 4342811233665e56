"""Beginning a thread, answering in it, reading it and resolving it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import F, OuterRef, Q, QuerySet, Subquery

from annotate.accounts.models import User
from annotate.corpus.anchors import running_text
from annotate.corpus.models import Item
from annotate.corpus.selectors import locked
from annotate.messages import tr
from annotate.projects.access import role_of
from annotate.projects.cases import Place
from annotate.projects.documents import Json
from annotate.projects.models import Project, Role
from annotate.talk.models import Participant, Remark, Thread
from annotate.talk.visibility import is_quotable, visible_threads, was_told, would_lose_independence
from annotate.work import admission, earlier, exposures, review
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
def send_back(
    item: Item,
    reviewer: User,
    *,
    to: list[int],
    text: str,
    basis: str | None = None,
    spots: Sequence[Json] = (),
) -> None:
    """Send work back, and begin a thread at each of the `spots`, or else on the whole text.

    Each author gets separate threads, so that none reads another's reply.
    """
    review.send_back(item, reviewer, to=to, text=text, basis=basis)
    for author in User.objects.filter(pk__in=to).order_by("pk"):
        if role_of(author, item.project):
            for spot in spots or [{}]:
                begin(item, reviewer, text=text, to=author.pk, **spot)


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
    participant = Participant.objects.filter(thread=OuterRef("pk"), user=user)
    return visible_threads(user).annotate(is_unread=Subquery(participant.values("is_unread")))


def threads_on(item: Item, user: User) -> QuerySet[Thread]:
    return _with_unread(user).filter(item=item).order_by("start", "-end", "pk")


def read(item: Item, user: User, *, reveal: bool = False) -> list[Thread]:
    """The threads, each with the remarks that are `shown`. That they were shown is recorded.

    Replies that would cost the person their independence are `withheld`, unless they `reveal` them.
    Another author whose independence a reply could cost is named as `at_risk`.
    """
    threads = list(threads_on(item, user).select_related("author", "resolved_by"))
    authors = {thread.author for thread in threads}
    at_risk = {author for author in authors if would_lose_independence(item, author)}
    found = Remark.objects.filter(thread__in=threads).select_related("author", "recipient")
    shown, withheld = defaultdict(list), Counter[int]()
    for remark in earlier.as_read_by(item, user, found.order_by("pk")):
        if reveal or user not in at_risk or remark.author == user:
            shown[remark.thread_id].append(remark)
        else:
            withheld[remark.thread_id] += 1
    for thread in threads:
        author = thread.author if thread.author in at_risk - {user} else None
        vars(thread).update(shown=shown[thread.pk], withheld=withheld[thread.pk], at_risk=author)

    if any(remark.author != user for remarks in shown.values() for remark in remarks):
        exposures.record(item, user, exposures.Shown.COMMENT)
    if unread := [one.pk for one in threads if vars(one)["is_unread"] and not withheld[one.pk]]:
        Participant.objects.filter(thread__in=unread, user=user).update(is_unread=False)
    return threads


def inbox(user: User) -> QuerySet[Thread]:
    """The threads that they are in, the unread and then the latest first."""
    last = Remark.objects.filter(thread=OuterRef("pk")).order_by("-pk")
    joined = Participant.objects.filter(user=user).values("thread")
    return (
        _with_unread(user)
        .filter(pk__in=joined)
        .annotate(last_remark=Subquery(last.values("pk")[:1]))
        .select_related("item__project")
        .defer("item__original")
        .order_by(F("is_unread").desc(), "-last_remark")
    )


def quote_latest(user: User, rows: Sequence[Thread]) -> None:
    """Give each row of an inbox its `last` remark, and as `comment` its text if that may be shown.

    That it was shown is recorded, as it is when the thread is read.
    """
    listed = Thread.objects.filter(pk__in=[row.pk for row in rows]).values_list("pk", flat=True)
    quotable = set(listed.filter(is_quotable(user)))
    recorded = set(listed.filter(was_told(user, [exposures.Shown.COMMENT])))
    remarks = Remark.objects.select_related("author")
    latest = remarks.in_bulk([vars(row)["last_remark"] for row in rows])
    for row in rows:
        [last] = earlier.as_read_by(row.item, user, [latest[vars(row)["last_remark"]]])
        is_shown = last.author == user or row.pk in quotable
        if is_shown and last.author != user and row.pk not in recorded:
            exposures.record(row.item, user, exposures.Shown.COMMENT)
        vars(row).update(last=last, comment=last.text if is_shown else None)


def count_unread(user: User) -> int:
    unread = Participant.objects.filter(user=user, is_unread=True)
    return visible_threads(user).filter(pk__in=unread.values("thread")).count()
