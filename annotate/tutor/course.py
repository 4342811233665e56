"""Who has passed, and which attempt comes next for whom."""

import zlib
from statistics import fmean
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.dispatch import receiver

from annotate.accounts.models import User
from annotate.messages import tr
from annotate.projects import log
from annotate.projects.access import ANNOTATOR, role_of
from annotate.projects.models import Project
from annotate.projects.selectors import locked_project
from annotate.projects.signals import settings_changed
from annotate.tutor import pool
from annotate.tutor.models import Attempt, Pass
from annotate.tutor.preparing import current_predictions, prepare
from annotate.work.models import Annotation
from inference.errors import WenmaiError

AHEAD = 3  # items that are pre-annotated before they are needed


def must_practise(project: Project, user: User) -> bool:
    is_bound = project.pass_percent > 0 and role_of(user, project) == ANNOTATOR
    return is_bound and not pass_of(project, user)


def pass_of(project: Project, user: User) -> Pass | None:
    """The one answer to who has passed. A pass is stored once it is earned, and then stands."""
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
    """Those that the pass mark is held against, the latest first."""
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
    prepare(project, upcoming)
    Attempt.objects.create(project=project, item_id=upcoming[0], user=user, is_check=False)
    return upcoming[0]


def next_check(project: Project, user: User, *, may_begin: bool) -> int | None:
    """The hidden check that they have in hand, or one that is due."""
    if not project.check_percent or role_of(user, project) != ANNOTATOR:
        return None
    with transaction.atomic():
        locked_project(project)
        if begun := pool.unfinished(project, user).filter(is_check=True, is_skipped=False).first():
            return begun.item_id
        upcoming = pool.upcoming(project, user, AHEAD)
        prepare(project, upcoming)
        if project.model_versions.filter(is_active=True).exists():  # or it would stand out
            ready = current_predictions().filter(item__in=upcoming).values_list("item", flat=True)
            upcoming = [pk for pk in upcoming if pk in set(ready)]
        if not (may_begin and upcoming and _is_check_due(project, user)):
            return None
        Attempt.objects.create(project=project, item_id=upcoming[0], user=user, is_check=True)
        return upcoming[0]


def _is_check_due(project: Project, user: User) -> bool:
    """After a number of answers that varies, and is the lead's share on average."""
    checks = Attempt.objects.filter(project=project, user=user, is_check=True)
    last = checks.order_by("pk").last()
    answers = Annotation.objects.filter(item__project=project, author=user, is_review=False)
    since = answers.filter(
        Q(submitted_at__gt=last.created_at) if last else Q(submitted_at__isnull=False)
    )
    chance = zlib.crc32(f"{project.pk} {user.pk} {last and last.pk}".encode()) / 2**32
    usual = (100 - project.check_percent) / project.check_percent
    return since.count() >= round(usual * (0.5 + chance))
