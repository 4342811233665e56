"""The tables of a project as it stands, or of a release as it was."""

from annotate.corpus.metadata import group_of
from annotate.messages import tr
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.releases.models import Release
from annotate.reports.agreement import Pairs
from annotate.reports.counts import PART, Counted, add_up, values_of
from annotate.reports.tables import Say, Table, Tables
from annotate.search import scope
from annotate.search.models import Entry
from inference.errors import WenmaiError
from inference.messages import listed
from inference.schemes import Scheme


def tables_of(project: Project, release: Release | None, key: str, say: Say) -> list[Table]:
    """Grouped by a metadata key, or with PART by train, dev and test."""
    if not release:
        return list(Tables(count_project(project, key), project.get_kind().scheme, say))
    if not release.statistics:
        raise WenmaiError(
            tr("“{name}” was made before releases kept statistics.", name=release.name)
        )
    if key not in release.statistics:
        keys = listed(keys_of(release) or ["—"])
        raise WenmaiError(
            tr("This release has no figures by “{key}”. It has them by: {keys}", key=key, keys=keys)
        )
    counted = _over_all_pairs(release.statistics[key], release.summary["agreement"]["overall"])
    return list(Tables(counted, Scheme.from_dict(release.summary["scheme"]), say))


def _over_all_pairs(counted: Json, overall: Json) -> Json:
    """An earlier release counted agreement on its own texts alone. Its manifest has all pairs."""
    rows = [
        {"measure": name, "statistic": statistic, "texts": None, "value": value, "interval": None}
        for statistic, field in (("F", "scores"), ("kappa", "kappas"))
        for name, value in overall[field].items()
        if value is not None
    ]
    stored, whole = (
        {(row["measure"], row["statistic"]): row["value"] for row in some}
        for some in (counted["all"]["agreement"], rows)
    )
    if stored == whole:
        return counted
    return {
        "groups": [one | {"agreement": []} for one in counted["groups"]],
        "all": counted["all"] | {"agreement": rows, "pairs": overall["items"]},
    }


def keys_of(release: Release) -> list[str]:
    return sorted(key for key in release.statistics if key != PART)


def count_project(project: Project, key: str) -> Json:
    """Of its finished work, as far as that is indexed."""
    entries = Entry.objects.filter(pk__in=scope.searchable(project, None))
    value = group_of(key) if key else "item__part"
    rows = (Counted(*row) for row in entries.values_list("item", value, "tally"))
    return add_up(list(rows), Pairs(project.items.all()), values_of(project, key))
