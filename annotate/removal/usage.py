"""Which releases hold some items, and which models have learned from them."""

import json
import zipfile
from collections.abc import Iterator
from functools import cached_property

from django.core.files.storage import default_storage
from django.db.models import Exists, OuterRef, QuerySet

from annotate.corpus.models import Item
from annotate.projects.models import Project
from annotate.releases.models import Release
from annotate.removal import files
from annotate.work.models import Revision


class Zips:
    """Finds the releases that hold an item. In case of doubt, a release counts as holding it."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._sources: dict[str, set[str] | None] = {}

    def read_ahead(self) -> None:
        """So that no transaction waits for the storage."""
        for path in (*(one.path for one in self._project.releases.all()), *self._orphans):
            self._listed(path)

    def releases_holding(self, items: QuerySet[Item]) -> list[Release]:
        return [one for one in self._project.releases.order_by("pk") if self._holds(one, items)]

    def orphans_holding(self, items: QuerySet[Item]) -> list[str]:
        """Zips that a fault left without a release."""
        return [
            one for one in self._orphans if self._listed(one) is None or self._named(one, items)
        ]

    @cached_property
    def _orphans(self) -> list[str]:
        named = {release.path for release in Release.objects.only("sha256")}
        unnamed = (path for path in files.under("releases") if path not in named)
        return list(files.written(unnamed, before=files.settled()))

    def _holds(self, release: Release, items: QuerySet[Item]) -> bool:
        if release.contents.exists():
            held = self._project.items.filter(released__release=release)
            if items.filter(released__release=release).exists():
                return True
        else:  # it has only its manifest, so it may hold whatever was submitted by then
            earlier = Revision.objects.filter(submitted=True, created_at__lte=release.created_at)
            was_submitted = Exists(earlier.filter(annotation__item=OuterRef("pk")))
            held, suspects = self._project.items.filter(was_submitted), items.filter(was_submitted)
            renamed = suspects.filter(earlier_texts__replaced_at__gt=release.created_at)
            if self._listed(release.path) is None or renamed.exists():
                return suspects.exists()
            if self._named(release.path, suspects):
                return True
        # A name that no item accounts for was left out, or is this text's of an undone import.
        named = self._named(release.path, items)
        return bool(named and named.difference(_sources_of(held)))

    def _named(self, path: str, items: QuerySet[Item]) -> set[str]:
        return (self._listed(path) or set()).intersection(_sources_of(items))

    def _listed(self, path: str) -> set[str] | None:
        if path not in self._sources:
            self._sources[path] = _read_sources(path)
        return self._sources[path]


def _sources_of(items: QuerySet[Item]) -> Iterator[str]:
    return items.values_list("source", flat=True).iterator()


def _read_sources(path: str) -> set[str] | None:
    try:
        with default_storage.open(path) as file, zipfile.ZipFile(file) as archive:
            manifest = json.loads(archive.read("manifest.json"))
        return {row["source"] for row in (*manifest["items"], *manifest["left_out"])}
    except (FileNotFoundError, zipfile.BadZipFile, KeyError):
        return None


def models_taught(project: Project, items: QuerySet[Item]) -> list[int]:
    """The numbers of the versions that learned from them, or began as one that had."""
    submitted = Revision.objects.filter(annotation__item__in=items.values("pk"), submitted=True)
    revisions = set(submitted.values_list("pk", flat=True).iterator())
    ids, taught = set(items.values_list("pk", flat=True).iterator()), dict[int, int]()
    for version in project.model_versions.order_by("number").iterator(chunk_size=1):
        learned = (
            revisions.intersection(version.revisions),
            ids.intersection(version.opinions_learned),
        )
        if version.parent_id in taught or any(learned):
            taught[version.pk] = version.number
    return list(taught.values())
