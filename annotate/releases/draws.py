"""Keeps the draw of a split, by making each item's part fixed."""

import json
import zipfile
from collections import Counter
from collections.abc import Mapping

from django.db import transaction

from annotate.accounts.models import User
from annotate.corpus.selectors import CHUNK
from annotate.messages import tr
from annotate.projects import log
from annotate.projects.models import Project
from annotate.projects.selectors import require_unarchived
from annotate.releases.archive import open_zip
from annotate.releases.models import Release
from annotate.releases.splitting import PARTS
from inference.errors import WenmaiError


@transaction.atomic
def keep_draw(project: Project, parts: Mapping[int, str], *, name: str, user: User | None) -> int:
    """Returns how many items got a part. One that has a fixed part keeps it."""
    require_unarchived(project)
    count = 0
    for part in PARTS:
        drawn = [item for item, given in parts.items() if given == part]
        for at in range(0, len(drawn), CHUNK):
            count += project.items.filter(pk__in=drawn[at : at + CHUNK], part="").update(part=part)
    if count:
        message = tr(
            "Kept the draw of “{name}”. Texts that got a fixed part: {count}.",
            name=name,
            count=count,
        )
        log.record(project, user, "keep_draw", message)
    return count


def keep_release_draw(release: Release, user: User | None) -> int:
    name = release.name
    if not release.summary["split"]:
        raise WenmaiError(tr("“{name}” is not split into parts.", name=name))
    parts = dict(release.contents.values_list("item", "part")) or _parts_by_source(release)
    return keep_draw(release.project, parts, name=name, user=user)


def _parts_by_source(release: Release) -> dict[int, str]:
    """For a release that lists its items only in the manifest. Ambiguous names are skipped."""
    with open_zip(release) as stream, zipfile.ZipFile(stream) as archive:
        listed = json.loads(archive.read("manifest.json"))["items"]
    pairs = {(one["source"], one["part"]) for one in listed}
    uses = Counter(source for source, _ in pairs)
    parts = {source: part for source, part in pairs if uses[source] == 1}
    items = release.project.items.filter(created_at__lt=release.created_at)
    return {
        pk: parts[source] for pk, source in items.values_list("pk", "source") if source in parts
    }
