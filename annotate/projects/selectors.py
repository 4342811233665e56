"""Queries about a project's items."""

from collections.abc import Iterator

from django.db.models import Case, Exists, OuterRef, QuerySet, Value, When

from annotate.projects.models import Annotation, Item, ItemStatus, Project
from inference.errors import WenmaiError

STARTED = Exists(Annotation.objects.filter(item=OuterRef("pk")))
STATUS = Case(
    When(final__isnull=False, then=Value(ItemStatus.FINISHED)),
    When(STARTED, then=Value(ItemStatus.STARTED)),
    When(prediction__isnull=False, then=Value(ItemStatus.PREDICTED)),
    default=Value(ItemStatus.NEW),
)


def project_named(name: str) -> Project:
    if project := Project.objects.filter(name=name).first():
        return project
    names = ", ".join(Project.objects.values_list("name", flat=True)) or "—"
    raise WenmaiError(
        f"There is no project named “{name}”. The projects are: {names}",
        f"没有名为“{name}”的项目。现有项目：{names}",
    )


def locked(item: Item) -> Item:
    """The item as it is now. Others who write to it wait until this transaction ends.

    SQLite ignores the lock, but runs one writer at a time.
    """
    return Item.objects.select_for_update(no_key=True).get(pk=item.pk)


def finished_items(project: Project) -> QuerySet[Item]:
    return project.items.exclude(final=None).select_related("final").order_by("pk")


def require_finished(project: Project) -> None:
    if not finished_items(project).exists():
        raise WenmaiError(
            "Nothing in this project has been submitted yet.", "该项目还没有已提交的标注。"
        )


def in_chunks(items: QuerySet[Item], size: int = 200) -> Iterator[Item]:
    """Like `iterator()`, but with no cursor left open: on SQLite, that makes writes fail."""
    last = 0
    while chunk := list(items.filter(pk__gt=last).order_by("pk")[:size]):
        yield from chunk
        last = chunk[-1].pk


def disputed_items(project: Project) -> Iterator[Item]:
    """Items whose final answer differs from what another person submitted."""
    others = (
        Annotation.objects.filter(item=OuterRef("pk"), author__isnull=False)
        .exclude(submission=None)
        .exclude(submission=OuterRef("final"))
    )
    for item in in_chunks(finished_items(project).filter(Exists(others))):
        submitted = item.annotations.filter(author__isnull=False, submission__isnull=False)
        first, *rest = submitted.values_list("submission__labels", flat=True)
        if not all(project.rules.agree(first, labels) for labels in rest):
            yield item
