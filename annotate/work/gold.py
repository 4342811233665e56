"""Labels that were imported as finished work, or as work to finish."""

from collections.abc import Mapping
from typing import Any

from django.db.models import OuterRef, Subquery
from django.dispatch import receiver
from django.utils import timezone

from annotate.corpus.models import Item, ItemStatus, SettledBy
from annotate.corpus.signals import drafts_imported, labels_imported
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.work.models import Annotation, Revision
from annotate.work.revisions import save_revision

REQUEST = "import"


@receiver(labels_imported)
def store_gold(project: Project, labels: Mapping[Item, Json], **_: Any) -> None:
    drafts = Annotation.objects.filter(item__in=[item.pk for item in labels])
    begun = set(drafts.values_list("item", flat=True))
    for item in labels:
        if item.pk in begun:
            save_revision(
                item,
                None,
                base=0,
                request_id=REQUEST,
                labels=labels[item],
                submit=True,
                scheme_version=project.scheme_version,
            )
    _finish(project, {item: own for item, own in labels.items() if item.pk not in begun})


@receiver(drafts_imported)
def store_drafts(labels: Mapping[Item, Json], **_: Any) -> None:
    """Whoever opens such an item starts from them."""
    for item, own in labels.items():
        _save(item, own, submit=False)


def _save(item: Item, labels: Json, *, submit: bool) -> None:
    """Finished labels may follow unfinished ones."""
    base = Revision.objects.filter(annotation__item=item, annotation__author=None).count()
    request_id = f"{REQUEST}-{base}" if base else REQUEST
    save_revision(item, None, base=base, request_id=request_id, labels=labels, submit=submit)


def _finish(project: Project, labels: Mapping[Item, Json]) -> None:
    """What saving and settling would do, for items that nobody has worked on, all at once."""
    kind, now, items = project.get_kind(), timezone.now(), [item.pk for item in labels]
    annotations = Annotation.objects.bulk_create(
        Annotation(item=item, submitted_at=now) for item in labels
    )
    Revision.objects.bulk_create(
        Revision(
            annotation=annotation,
            number=1,
            labels=own,
            edition=item.edition,
            scheme_version=project.scheme_version,
            submitted=True,
            request_id=REQUEST,
        )
        for annotation, (item, own) in zip(annotations, labels.items(), strict=True)
    )
    revision = Subquery(Revision.objects.filter(annotation=OuterRef("pk")).values("pk"))
    Annotation.objects.filter(item__in=items).update(latest=revision, submission=revision)
    Item.objects.filter(pk__in=items).update(
        final=Subquery(Annotation.objects.filter(item=OuterRef("pk")).values("submission")),
        status=ItemStatus.FINISHED,
        settled_by=SettledBy.IMPORT,
    )
    uncounted = [item for item in labels if not item.label_counts]  # new ones come with theirs
    for item in uncounted:
        item.label_counts = kind.count_labels(labels[item])
    Item.objects.bulk_update(uncounted, ["label_counts"])
