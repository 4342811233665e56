"""What a version has learned from, by itself or through the versions that it began as."""

from collections.abc import Iterator
from functools import cached_property

from django.db.models import Exists, OuterRef, QuerySet

from annotate.corpus.models import Item
from annotate.corpus.selectors import in_chunks
from annotate.learning.groups import RESERVED, document_of
from annotate.learning.models import ModelVersion
from annotate.projects.models import Project
from annotate.work.models import Revision


class Lineage:
    """Of a project's versions, as far as some of its items go."""

    def __init__(self, project: Project, items: QuerySet[Item]) -> None:
        versions = project.model_versions.select_related("parent", "job").order_by("number")
        self.versions = {version.pk: version for version in versions}
        self._items = items
        submitted = Revision.objects.filter(annotation__item__in=items.values("pk"), submitted=True)
        item_of = dict(submitted.values_list("pk", "annotation__item"))
        self._learned = {
            v.pk: {item_of[pk] for pk in item_of.keys() & v.revisions} for v in versions
        }
        if taught := [version for version in versions if version.opinions_learned]:
            ids = set(items.values_list("pk", flat=True))
            for version in taught:
                self._learned[version.pk] |= ids.intersection(version.opinions_learned)

    @classmethod
    def of_reserved(cls, project: Project) -> "Lineage":
        return cls(project, project.items.filter(part__in=RESERVED))

    def back_from(self, version: ModelVersion) -> Iterator[ModelVersion]:
        """It, its parent, and so on."""
        yield version
        while version.parent_id:
            yield (version := self.versions[version.parent_id])

    def items_learned(self, version: ModelVersion) -> set[int]:
        return set().union(*(self._learned[one.pk] for one in self.back_from(version)))

    def documents_learned(self, version: ModelVersion) -> set[str]:
        return {self._documents[pk] for pk in self.items_learned(version) if pk in self._documents}

    @cached_property
    def _documents(self) -> dict[int, str]:
        """Of each item that a version could have learned from."""
        submitted = Revision.objects.filter(annotation__item=OuterRef("pk"), submitted=True)
        items = in_chunks(self._items.filter(Exists(submitted)).select_related("final"))
        return {item.pk: document_of(item) for item in items}
