"""Makes an item's draft from the local model's prediction and other systems' opinions."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from annotate.corpus.models import Item, Prediction, Weighing
from annotate.learning.models import ModelVersion
from annotate.projects.models import Project
from annotate.projects.opinions import Opinion
from inference.trust import overall


def sources_of(project: Project) -> QuerySet[ModelVersion]:
    return project.model_versions.exclude(source="").order_by("number")


def opinions_in(project: Project) -> QuerySet[Prediction]:
    """Those about the texts as they are now."""
    sources = sources_of(project)
    return Prediction.objects.filter(model_version__in=sources, edition=F("item__edition"))


def local_predictions(item: Item) -> QuerySet[Prediction]:
    return item.predictions.filter(edition=item.edition, base=None, model_version__source="")


def unweighed(project: Project) -> Q:
    """Items whose draft lacks an opinion, or gave it another trust than its source has now."""
    counted = Weighing.objects.filter(
        prediction=OuterRef("item__prediction"),
        opinion=OuterRef("pk"),
        trust=OuterRef("model_version__trust"),
    )
    return Q(pk__in=opinions_in(project).filter(~Exists(counted)).values("item"))


def weigh(item: Item, local: Prediction) -> Prediction:
    """A new prediction, unless the item has no opinion. The item is locked."""
    project = item.project
    rules = project.get_kind().opinions
    found = opinions_in(project).filter(item=item).select_related("model_version").order_by("-pk")
    if not (rules and (rows := sorted(found, key=total_trust, reverse=True))):
        return local
    opinions = [
        Opinion(row.model_version.source, row.result_in(project), row.model_version.trust)
        for row in rows
    ]
    draft = item.predictions.create(
        base=local,
        model_version_id=local.model_version_id,
        edition=item.edition,
        result=rules.weigh(item.content, local.as_local(project), opinions),
        scheme_version=project.scheme_version,
    )
    Weighing.objects.bulk_create(
        Weighing(prediction=draft, opinion=row, trust=row.model_version.trust) for row in rows
    )
    return draft


def total_trust(opinion: Prediction) -> float:
    return overall(opinion.model_version.trust)
