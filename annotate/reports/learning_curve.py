"""What annotators had to correct as the finished work grew, version by version."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from statistics import fmean

from django.db.models import Avg

from annotate.corpus.selectors import finished_items
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.reports.models import Departure
from annotate.work.models import Revision

MAX_POINTS = 40  # of all versions together, roughly
MIN_TEXTS = 5  # of a point, if its version has so many


def learning_curve(project: Project) -> Json:
    """Finished texts count in the order of their first submissions."""
    finished = finished_items(project)
    submissions = Revision.objects.filter(submitted=True, annotation__item__in=finished)
    item_of: dict[int, int] = {}
    submitted_at: dict[int, datetime] = {}
    for pk, item, time in submissions.order_by("pk").values_list(
        "pk", "annotation__item", "created_at"
    ):
        item_of[pk] = item
        submitted_at.setdefault(item, time)
    position = {item: count for count, item in enumerate(submitted_at, 1)}
    times = sorted(submitted_at.values())

    seen = Departure.objects.filter(annotation__item__in=finished, corrections__isnull=False)
    means = seen.values_list("model_version", "annotation__item").annotate(Avg("corrections"))
    by_version = defaultdict(list)
    for version, item, mean in means:
        if item in position:  # or it was finished a moment ago
            by_version[version].append((position[item], mean))
    size = max(MIN_TEXTS, sum(map(len, by_version.values())) // MAX_POINTS)
    versions = project.model_versions.order_by("number").values_list("pk", "number", "created_at")
    return {
        "finished": len(position),
        **_since_training(project, item_of),
        "versions": [
            {
                "number": number,
                "made_at": bisect_right(times, made),
                "texts": len(texts := sorted(by_version[pk])),
                "corrections": fmean(mean for _, mean in texts) if texts else None,
                "points": list(_points(texts, size)),
            }
            for pk, number, made in versions
        ],
    }


def _points(texts: Sequence[tuple[int, float]], size: int) -> Iterator[Json]:
    """The mean of each run of at least `size` texts, at the last of them."""
    count = max(len(texts) // size, 1) if texts else 0
    for at in range(count):
        run = texts[at * len(texts) // count : (at + 1) * len(texts) // count]
        yield {"finished": run[-1][0], "corrections": fmean(mean for _, mean in run)}


def _since_training(project: Project, item_of: dict[int, int]) -> Json:
    """The finished texts that the last run to succeed did not have, or had with other labels."""
    last = project.model_versions.exclude(job=None).order_by("number").last()
    had = {*last.revisions, *last.held_out} if last else set()
    # A run passes over texts that are held out and not needed, so it says how far it looked.
    until = last.job.params.get("until", max(had, default=0)) if last and last.job else 0
    known = {item_of[revision] for revision in had if revision in item_of}
    later = list(finished_items(project).filter(final__gt=until).values_list("pk", flat=True))
    changed = sum(item in known for item in later)
    return {"last_trained": last and last.number, "new": len(later) - changed, "changed": changed}
