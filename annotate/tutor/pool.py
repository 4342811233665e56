"""The gold items that a person can still practise on, or be checked by."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotate.accounts.models import User
from annotate.corpus.models import Item
from annotate.projects.access import ANNOTATOR, role_of
from annotate.projects.models import Project
from annotate.tutor.models import Attempt
from annotate.work.comments import open_flags
from annotate.work.exposures import TELLING, Shown
from annotate.work.models import Annotation, Exposure

RESERVED = 20  # for each annotator


def gold(project: Project) -> QuerySet[Item]:
    """Protected and finished. A text of one paragraph has no tree to get wrong."""
    items = project.items.in_corpus().filter(is_protected=True, final__isnull=False)
    return items.exclude(label_counts={})


def unseen(project: Project, user: User) -> QuerySet[Item]:
    """In one order for everyone, which no file's order explains."""
    own = {"item": OuterRef("pk")}
    known = (
        Attempt.objects.filter(user=user, **own),
        Annotation.objects.filter(author=user, **own),
        Exposure.objects.filter(user=user, shown__in=TELLING, **own),
    )
    return gold(project).filter(*(~Exists(rows) for rows in known)).order_by("digest")


def upcoming(project: Project, user: User, count: int) -> list[int]:
    """The next to hand them. A flag holds an item back, as it does in the queue."""
    items = unseen(project, user).exclude(pk__in=open_flags().values("item"))
    return list(items.values_list("pk", flat=True)[:count])


def standing_attempts(user: User) -> QuerySet[Attempt]:
    """Those on finished items. One ends if they come to know its labels before it is scored."""
    own = {"item": OuterRef("item")}
    shown = Exposure.objects.filter(user=user, shown__in=(Shown.IMPORTED, Shown.ANSWERS), **own)
    is_fair = ~Exists(shown) & ~Exists(Annotation.objects.filter(author=user, **own))
    attempts = Attempt.objects.filter(user=user, item__final__isnull=False)
    return attempts.filter(Q(score__isnull=False) | is_fair)


def attempts_of(project: Project, user: User) -> QuerySet[Attempt]:
    """Those on items that still are gold."""
    return standing_attempts(user).filter(project=project, item__is_withdrawn=False).order_by("pk")


def unfinished(project: Project, user: User) -> QuerySet[Attempt]:
    """Those that they have not submitted, less what a flag holds back."""
    unscored = attempts_of(project, user).filter(score=None)
    return unscored.exclude(item__in=open_flags().values("item"))


def reserved(project: Project, user: User) -> list[int]:
    """The items whose labels no search may show them.

    They are those that the person is working on. For an annotator they are also those that they
    have skipped and, if the lead uses the tutor, the next ones.
    """
    own = attempts_of(project, user).filter(Q(score=None) | Q(is_check=True))
    if role_of(user, project) != ANNOTATOR:
        return list(own.filter(is_skipped=False).values_list("item", flat=True))
    found = list(own.values_list("item", flat=True))
    if project.pass_percent or project.check_percent:
        found += unseen(project, user).values_list("pk", flat=True)[:RESERVED]
    return found
