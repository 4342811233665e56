"""Which exercise comes next for whom."""

import zlib

from django.db import transaction
from django.db.models import Q

from annotate.accounts.models import User
from annotate.messages import tr
from annotate.projects.access import ANNOTATOR, role_of
from annotate.projects.models import Project
from annotate.projects.selectors import locked_project
from annotate.work import queue
from annotate.work.models import Annotation, Assignment
from annotate.work.signals import exercises_chosen
from annotate.work.tutor import pool
from annotate.work.tutor.models import Attempt
from annotate.work.tutor.passes import must_practise
from inference.errors import WenmaiError

AHEAD = 3  # items that are pre-annotated before they are needed


def next_exercise(project: Project, user: User) -> int | None:
    """The item to hand them in place of the queue's next. Real work that they began goes first."""
    if not (project.pass_percent or project.check_percent):
        return None
    real = queue.peek(project, user)
    held = queue.holders(browsing=False).filter(item=real or 0, user=user).first()
    if must_practise(project, user):
        return None if held else next_practice(project, user)
    is_leased = held and held.state == Assignment.State.LEASED and not project.assigned_only
    is_begun = is_leased or Annotation.objects.filter(item=real or 0, author=user).exists()
    return _next_check(project, user, may_begin=real is not None and not is_begun)


@transaction.atomic
def next_practice(project: Project, user: User) -> int:
    """The same item, until they submit, skip or flag it. The skipped come round again last."""
    locked_project(project)  # against a second click
    unfinished = pool.unfinished(project, user).filter(is_check=False)
    if begun := unfinished.filter(is_skipped=False).first():
        return begun.item_id
    upcoming = pool.upcoming(project, user, AHEAD)
    if not upcoming:
        if skipped := unfinished.first():
            unfinished.update(is_skipped=False)
            return skipped.item_id
        raise WenmaiError(
            tr(
                "No practice text is left for you. Ask a lead to protect more finished texts, or "
                "to open the queue to you."
            )
            if must_practise(project, user)
            else tr("There is no protected, finished text whose labels you have not seen.")
        )
    exercises_chosen.send(Project, project=project, items=upcoming)
    Attempt.objects.create(project=project, item_id=upcoming[0], user=user, is_check=False)
    return upcoming[0]


def _next_check(project: Project, user: User, *, may_begin: bool) -> int | None:
    """The hidden check that they have begun, or one that is due."""
    if not project.check_percent or role_of(user, project) != ANNOTATOR:
        return None
    with transaction.atomic():
        locked_project(project)
        if begun := pool.unfinished(project, user).filter(is_check=True, is_skipped=False).first():
            return begun.item_id
        upcoming = pool.upcoming(project, user, AHEAD)
        exercises_chosen.send(Project, project=project, items=upcoming)
        if project.model_versions.filter(is_active=True).exists():  # or it would stand out
            ready = (
                pool.current_predictions().filter(item__in=upcoming).values_list("item", flat=True)
            )
            upcoming = [pk for pk in upcoming if pk in set(ready)]
        if not (may_begin and upcoming and _is_check_due(project, user)):
            return None
        Attempt.objects.create(project=project, item_id=upcoming[0], user=user, is_check=True)
        return upcoming[0]


def _is_check_due(project: Project, user: User) -> bool:
    """After a varying number of answers, so that on average checks make up the lead's share."""
    checks = Attempt.objects.filter(project=project, user=user, is_check=True)
    last = checks.order_by("pk").last()
    answers = Annotation.objects.filter(item__project=project, author=user, is_review=False)
    since = answers.filter(
        Q(submitted_at__gt=last.created_at) if last else Q(submitted_at__isnull=False)
    )
    chance = zlib.crc32(f"{project.pk} {user.pk} {last and last.pk}".encode()) / 2**32
    usual = (100 - project.check_percent) / project.check_percent
    return since.count() >= round(usual * (0.5 + chance))
