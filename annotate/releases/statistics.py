"""The tables of a project as it stands, or of a release as it was."""

from annotate.messages import tr
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.releases.models import Release
from annotate.statistics.counts import PART, count_project
from annotate.statistics.tables import Say, Table, Tables
from inference.errors import WenmaiError
from inference.messages import listed
from inference.schemes import Scheme


def tables_of(project: Project, release: Release | None, key: str, say: Say) -> list[Table]:
    """Grouped by a metadata key, or with PART by train, dev and test."""
    if not release:
        return list(Tables(count_project(project, key), project.rules.scheme, say))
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
    own, whole = (
        {(row["measure"], row["statistic"]): row["value"] for row in some}
        for some in (counted["all"]["agreement"], rows)
    )
    if own == whole:
        return counted
    return {
        "groups": [one | {"agreement": []} for one in counted["groups"]],
        "all": counted["all"] | {"agreement": rows, "pairs": overall["items"]},
    }


def keys_of(release: Release) -> list[str]:
    return sorted(key for key in release.statistics if key != PART)
