"""Which of a project's texts may go to a language model, to be drafted or as examples."""

from django.conf import settings
from django.db.models import F, Q, QuerySet

from annotate.corpus.models import Item
from annotate.learning.groups import RESERVED, Groups
from annotate.learning.heldout import reserved_groups
from annotate.learning.models import ModelVersion
from annotate.learning.weighing import opinions_in
from annotate.opinions.models import Consent, Dropped
from annotate.projects.models import Project
from annotate.work.comments import open_flags
from annotate.work.selectors import STARTED


def consent_of(project: Project) -> Consent | None:
    """It lapses when the operator names another host or model."""
    if not (model := settings.LANGUAGE_MODEL):
        return None
    return Consent.objects.filter(project=project, host=model.host, model=model.name).first()


def sources_asked(project: Project) -> QuerySet[ModelVersion]:
    """The model version that stands for today's language model, once it has been asked."""
    name = settings.LANGUAGE_MODEL.name if settings.LANGUAGE_MODEL else ""
    return project.model_versions.filter(is_language_model=True, source=name)


def dropped(project: Project) -> QuerySet[Dropped]:
    return Dropped.objects.filter(source__in=sources_asked(project), edition=F("item__edition"))


def _sendable(project: Project) -> QuerySet[Item]:
    """A flag may be about a name, which the other pieces of its document hold too."""
    flagged = project.items.filter(pk__in=open_flags().values("item"))
    pieces = flagged.exclude(first_piece=None).values("first_piece")
    items = project.items.in_corpus().filter(size__gt=0, project__is_archived=False)
    items = items.exclude(pk__in=flagged)
    return items.filter(Q(first_piece=None) | ~Q(first_piece__in=pieces))


def _not_asked(project: Project, items: QuerySet[Item]) -> QuerySet[Item]:
    answered = opinions_in(project).filter(model_version__in=sources_asked(project))
    return items.exclude(pk__in=answered.values("item")).exclude(
        pk__in=dropped(project).values("item")
    )


def to_draft(project: Project) -> QuerySet[Item]:
    return _not_asked(project, _sendable(project).filter(~STARTED, is_blind=False))


def finished(project: Project) -> QuerySet[Item]:
    return _sendable(project).exclude(final=None).exclude(part__in=RESERVED)


def to_try(project: Project, ids: list[int]) -> QuerySet[Item]:
    return _not_asked(project, finished(project).filter(pk__in=ids))


def examples(project: Project, groups: Groups) -> list[int]:
    """The latest first. A flagged or held-out text keeps its whole group out."""
    flagged = project.items.filter(pk__in=open_flags().values("item")).select_related("final")
    barred = reserved_groups(project, groups) | set(map(groups.of, flagged))
    ids = finished(project).order_by("-final").values_list("pk", flat=True)
    return [pk for pk in ids if pk in groups.by_item and groups.by_item[pk] not in barred]
