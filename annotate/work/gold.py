"""Labels that were imported as finished work, or as work to finish."""

from collections.abc import Mapping
from typing import Any

from django.dispatch import receiver

from annotate.corpus.models import Item
from annotate.corpus.signals import drafts_imported, labels_imported
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.work import states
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
    _finish(project, {item: given for item, given in labels.items() if item.pk not in begun})


@receiver(drafts_imported)
def store_drafts(labels: Mapping[Item, Json], **_: Any) -> None:
    """Whoever opens such an item starts from them."""
    for item, given in labels.items():
        _save(item, given, submit=False)


def _save(item: Item, labels: Json, *, submit: bool) -> None:
    """Finished labels may follow unfinished ones."""
    base = Revision.objects.filter(annotation__item=item, annotation__author=None).count()
    request_id = f"{REQUEST}-{base}" if base else REQUEST
    save_revision(item, None, base=base, request_id=request_id, labels=labels, submit=submit)


def _finish(project: Project, labels: Mapping[Item, Json]) -> None:
    """What saving and settling would do, for items that nobody has worked on, all at once."""
    kind = project.get_kind()
    annotations = Annotation.objects.bulk_create(Annotation(item=item) for item in labels)
    Revision.objects.bulk_create(
        Revision(
            annotation=annotation,
            number=1,
            labels=given,
            edition=item.edition,
            scheme_version=project.scheme_version,
            submitted=True,
            request_id=REQUEST,
        )
        for annotation, (item, given) in zip(annotations, labels.items(), strict=True)
    )
    states.submit_imported([item.pk for item in labels])
    uncounted = [item for item in labels if not item.label_counts]  # new ones come with theirs
    for item in uncounted:
        item.label_counts = kind.count_labels(labels[item])
    Item.objects.bulk_update(uncounted, ["label_counts"])
