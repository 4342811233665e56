"""The tables of a project as it stands, or of a release as it was."""

from annotate.messages import tr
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
    return list(Tables(release.statistics[key], Scheme.from_dict(release.summary["scheme"]), say))


def keys_of(release: Release) -> list[str]:
    return sorted(key for key in release.statistics if key != PART)
