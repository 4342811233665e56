"""Stored counts of labels, under the names that the scheme has today."""

import shlex
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any

from django.db.models import QuerySet

from annotate.corpus.models import Item
from annotate.corpus.selectors import in_chunks
from annotate.projects.agreement import OPTIONAL, Tally
from annotate.projects.kinds import UNLABELLED
from annotate.projects.models import Project


def tallied(rows: QuerySet[Any], *columns: Any) -> Iterator[tuple[Any, ...]]:
    """These columns of each comparison or departure, and then its tally."""
    project_of = cache(lambda pk: Project.objects.get(pk=pk))
    stamps = "project", "project__scheme_version", "scheme_version"
    for *found, tally, pk, now, then in rows.values_list(*columns, "tally", *stamps):
        yield *found, tally if then == now else _renamed(tally, project_of(pk), then)


def _renamed(tally: Tally, project: Project, since: int) -> Tally:
    renamed: Counter[str] = Counter()
    prefixes = tuple(f"{name} " for name in (project.get_kind().label_name, *OPTIONAL))
    for key, count in tally.items():
        if key.startswith(prefixes):
            measure, *labels = shlex.split(key)
            key = shlex.join([measure, *(project.name_now(one, since) for one in labels)])
        renamed[key] += count
    return renamed


def count_labels(items: QuerySet[Item]) -> Counter[str]:
    """Of some of one project's items, in their final labels."""
    finished, total = items.exclude(final=None), Counter[str]()
    project = Project.objects.filter(pk__in=finished.values("project")[:1]).first()
    if not (project and project.scheme_version):
        for counts in finished.values_list("label_counts", flat=True):
            total.update(counts)
        return total
    splits = list(project.scheme_changes.filter(splits_lists=True).values_list("number", flat=True))
    outdated = finished.filter(final__scheme_version__lt=max(splits, default=0))
    for item in in_chunks(outdated.select_related("final").defer("content", "original")):
        assert item.final
        total.update(project.get_kind().count_labels(item.final.labels_in(project)))
    rest = finished.filter(final__scheme_version__gte=max(splits, default=0))
    for counts, since in rest.values_list("label_counts", "final__scheme_version"):
        for name, count in counts.items():
            if (now := project.name_now(name, since)) != UNLABELLED or now == name:
                total[now] += count
    return total
