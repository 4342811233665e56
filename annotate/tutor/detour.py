"""The tutor, as the queue and the editor's routes meet it."""

from typing import Any

from django.db.models import Exists, OuterRef

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.corpus.models import Item
from annotate.projects.models import Project
from annotate.tutor import course, pool
from annotate.tutor.attempts import open_attempt, save_attempt, seeming_status
from annotate.tutor.models import Attempt, Save
from annotate.work import detours, queue
from annotate.work.editor import Work
from annotate.work.models import Assignment, Revision

State = Assignment.State


class Exercise(detours.Exercise):
    def __init__(self, item: Item, attempt: Attempt) -> None:
        self._item, self._attempt = item, attempt

    def open(self) -> Work:
        return open_attempt(self._item, self._attempt)

    def save(self, **save: Any) -> Revision:
        return save_attempt(self._item, self._attempt, **save)

    def skip(self) -> None:
        if not Attempt.objects.filter(pk=self._attempt.pk, score=None).update(is_skipped=True):
            raise ConflictError(queue.SUBMITTED_ALREADY)


def attempt_at(item: Item, user: User) -> Attempt | None:
    """While the item is unfinished, it needs real work, and is no exercise."""
    return pool.standing_attempts(user).filter(item=item).first() if item.final_id else None


def _state(*, is_skipped: bool, is_submitted: bool) -> Assignment.State:
    if is_submitted:
        return State.SUBMITTED
    return State.SKIPPED if is_skipped else State.LEASED


class Tutor(detours.Detour):
    def exercise(self, item: Item, user: User) -> Exercise | None:
        attempt = attempt_at(item, user)
        return Exercise(item, attempt) if attempt else None

    def bars(self, project: Project, user: User) -> bool:
        return course.must_practise(project, user)

    def next_item(self, project: Project, user: User) -> int | None:
        """What they already hold of the real queue goes first."""
        if not (project.pass_percent or project.check_percent):
            return None
        real = queue.peek(project, user)
        is_held = queue.holders(browsing=False).filter(item=real or 0, user=user).exists()
        if course.must_practise(project, user):
            return None if is_held else course.next_practice(project, user)
        is_leased = is_held and not project.assigned_only
        return course.next_check(project, user, may_begin=real is not None and not is_leased)

    def guises(self, project: Project, user: User) -> dict[int, detours.Guise]:
        if not project.check_percent:
            return {}
        checks = pool.attempts_of(project, user).filter(is_check=True)
        found = checks.annotate(is_saved=Exists(Save.objects.filter(attempt=OuterRef("pk"))))
        rows = found.values_list(
            "item", "is_saved", "is_skipped", "score", "prediction__model_version__number"
        )
        return {
            item: detours.Guise(
                seeming_status(is_saved=is_saved, is_submitted=score is not None),
                _state(is_skipped=is_skipped, is_submitted=score is not None),
                version,
            )
            for item, is_saved, is_skipped, score, version in rows
        }


detours.register(Tutor())
