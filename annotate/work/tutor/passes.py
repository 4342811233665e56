"""Who has passed the practice, and so may work from the queue."""

from statistics import fmean
from typing import Any

from django.db import transaction
from django.dispatch import receiver

from annotate.accounts.models import User
from annotate.messages import tr
from annotate.projects import log
from annotate.projects.access import ANNOTATOR, role_of
from annotate.projects.models import Project
from annotate.projects.signals import settings_changed
from annotate.work.tutor import pool
from annotate.work.tutor.models import Attempt, Pass


def must_practise(project: Project, user: User) -> bool:
    is_bound = project.pass_percent > 0 and role_of(user, project) == ANNOTATOR
    return is_bound and not pass_of(project, user)


def pass_of(project: Project, user: User) -> Pass | None:
    """A pass is stored once it is earned, and is never taken back."""
    found = Pass.objects.filter(project=project, user=user).first()
    if found or not _has_earned_pass(project, user):
        return found
    return Pass.objects.get_or_create(project=project, user=user)[0]


@receiver(settings_changed)
def store_passes(project: Project, changed: set[str], **_: Any) -> None:
    """Those that a new mark gives, so that the next change cannot take them away."""
    if changed & {"pass_percent", "pass_items"}:
        for member in project.members.select_related("user"):
            pass_of(project, member.user)


def recent_scores(project: Project, user: User) -> list[float]:
    """Those that are compared with the pass mark, the latest first."""
    scored = Attempt.objects.filter(project=project, user=user, is_check=False, score__isnull=False)
    scores = scored.order_by("-scored_at").values_list("score", flat=True)[: project.pass_items]
    return [score for score in scores if score is not None]


def _has_earned_pass(project: Project, user: User) -> bool:
    """Where there is too little gold for the number that the lead asks for, all of it will do.

    What the person has skipped or flagged is still to do.
    """
    scores = recent_scores(project, user) if project.pass_percent else []
    if not scores or fmean(scores) < project.pass_percent:
        return False
    unscored = pool.attempts_of(project, user).filter(is_check=False, score=None)
    return len(scores) == project.pass_items or not (
        unscored.exists() or pool.unseen(project, user).exists()
    )


@transaction.atomic
def grant_pass(project: Project, person: User, *, by: User) -> None:
    if Pass.objects.get_or_create(project=project, user=person, defaults={"is_granted": True})[1]:
        done = tr("Opened the queue to {name} without a passing score.", name=str(person))
        log.record(project, by, "pass", done)
