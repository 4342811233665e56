"""How each item's answers came about, by the record of what their authors were shown."""

from collections import defaultdict

from django.db.models import Exists, OuterRef

from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.work.models import Annotation, Exposure


def provenance(project: Project) -> dict[int, Json]:
    """By item. One that nobody answered has no answers and no model versions."""
    found: dict[int, Json] = defaultdict(
        lambda: {"answers": 0, "independent_answers": 0, "pre_annotated_by": []}
    )
    answers = Annotation.objects.filter(
        item__project=project, is_review=False, author__isnull=False, submission__isnull=False
    )
    for item, is_independent in answers.values_list("item", "is_independent"):
        found[item]["answers"] += 1
        found[item]["independent_answers"] += is_independent
    later = answers.filter(
        item=OuterRef("item"),
        author=OuterRef("user"),
        prediction__isnull=False,
        revisions__submitted=True,
        revisions__is_carried=False,
        revisions__created_at__gte=OuterRef("created_at"),
    )
    shown = Exposure.objects.filter(Exists(later), item__project=project, prediction__isnull=False)
    versions = shown.values_list("item", "prediction__model_version__number").distinct()
    for item, number in sorted(versions):
        found[item]["pre_annotated_by"].append(number)
    return found
