"""The gold items that a person can still practise on, or be checked by."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotate.accounts.models import User
from annotate.corpus.models import Item
from annotate.projects.access import ANNOTATOR, role_of
from annotate.projects.models import Project
from annotate.tutor.models import Attempt
from annotate.work.exposures import TELLING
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


def attempts_of(project: Project, user: User) -> QuerySet[Attempt]:
    """Those on items that still are gold."""
    own = Attempt.objects.filter(project=project, user=user)
    return own.filter(item__final__isnull=False, item__is_withdrawn=False).order_by("pk")


def reserved(project: Project, user: User) -> list[int]:
    """The items whose labels no search may show them.

    They are those that the person is working on and, if the lead uses the tutor, the next ones.
    """
    own = attempts_of(project, user).filter(Q(score=None) | Q(is_check=True), is_skipped=False)
    found = list(own.values_list("item", flat=True))
    if (project.pass_percent or project.check_percent) and role_of(user, project) == ANNOTATOR:
        found += unseen(project, user).values_list("pk", flat=True)[:RESERVED]
    return found
