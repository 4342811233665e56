"""What a lead sees of people's practice and hidden checks."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

from annotate.projects.documents import Json
from annotate.projects.models import Project, Role
from annotate.work.tutor.models import Attempt
from annotate.work.tutor.passes import pass_of


def standings(project: Project) -> list[Json]:
    attempts: dict[tuple[int, bool], list[Attempt]] = defaultdict(list)
    for one in Attempt.objects.filter(project=project, score__isnull=False).order_by("scored_at"):
        attempts[one.user_id, one.is_check].append(one)
    rows = []
    for member in project.members.select_related("user").order_by("user__username"):
        user, practice = member.user_id, attempts[member.user_id, False]
        recent = _figures(practice[-project.pass_items :])
        standing = "free" if member.role != Role.ANNOTATOR or not project.pass_percent else "held"
        if standing == "held" and (found := pass_of(project, member.user)):
            standing = "granted" if found.is_granted else "passed"
        rows.append(
            {
                "member": member.pk,
                "username": member.user.username,
                "standing": standing,
                "practice": recent | {"count": len(practice)},
                "checks": _figures(attempts[user, True]),
            }
        )
    return rows


def _figures(attempts: Sequence[Attempt]) -> Json:
    return {
        "count": len(attempts),
        "score": _mean(one.score for one in attempts),
        "model_score": _mean(one.model_score for one in attempts),
    }


def _mean(scores: Iterable[float | None]) -> float | None:
    known = [score for score in scores if score is not None]
    return fmean(known) if known else None
