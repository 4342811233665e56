"""Model examples, and the guideline's entry for each label."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from django.db import transaction

from annotate.accounts.models import User
from annotate.corpus.anchors import case_rules
from annotate.corpus.models import Item
from annotate.corpus.selectors import locked
from annotate.messages import tr
from annotate.projects.cases import Place
from annotate.projects.corrections import masked
from annotate.projects.guideline import current_guideline
from annotate.projects.models import Project
from annotate.search import scope
from annotate.search.hits import Hit, Source
from annotate.search.models import Example
from annotate.work import earlier
from annotate.work.models import Revision
from inference.errors import WenmaiError
from inference.schemes import Label

MAX_EXAMPLES = 500  # in a project
HEADING = re.compile(r"^(#{1,6})[ \t]+(.*)$", re.MULTILINE)
BETWEEN_NAMES = re.compile(r"[\s,;:/()*`，、；：（）]+")


@dataclass(frozen=True)
class Shown:
    example: Example
    hit: Hit | None  # None if finished work no longer has the case


@transaction.atomic
def mark(item: Item, *, place: Place, note: str) -> None:
    """Marking it again changes its note."""
    item, project = locked(item), item.project
    cases = case_rules(project).find(item.content, item.final_labels) if item.final_labels else []
    if place not in [case.place for case in cases]:
        raise WenmaiError(tr("Only a node or a head of finished work can be a model example."))
    example = {"project": project, "item": item, "start": place[0], "end": place[1]}
    if not Example.objects.filter(**example).update(note=note):
        if Example.objects.filter(project=project).count() >= MAX_EXAMPLES:
            raise WenmaiError(tr("A project has at most {limit} examples.", limit=MAX_EXAMPLES))
        Example.objects.create(note=note, **example)


def examples_for(project: Project, user: User) -> list[Shown]:
    rules, examples = case_rules(project), Example.objects.filter(project=project).order_by("pk")
    finals = scope.searchable(project, user).filter(pk__in=examples.values("item"))
    revisions = Revision.objects.filter(pk__in=finals).select_related("annotation__item")
    sources = {one.annotation.item_id: Source(project, rules, one) for one in revisions}
    scope.record_shown(user, (source.revision.pk for source in sources.values()))

    def hit_of(example: Example) -> Hit | None:
        source = sources.get(example.item_id)
        places = [case.place for case in source.cases] if source else []
        return (
            Hit(source, places.index(example.place)) if source and example.place in places else None
        )

    masks = earlier.masks_by_item(project, user, sources)
    for example in examples:
        example.note = masked(example.note, masks[example.item_id])
    return [Shown(example, hit_of(example)) for example in examples]


def guideline_entries(project: Project) -> dict[str, str]:
    """For each label that a heading of the guideline names, what stands under that heading."""
    sections = list(_sections(current_guideline(project).text))
    return {
        label.name: text
        for label in project.get_kind().scheme.all_labels
        for title, text in reversed(sections)
        if text and _names(title, label)
    }


def _sections(markdown: str) -> Iterator[tuple[str, str]]:
    ends = [len(markdown)] * 7  # by level: where the next heading of that or a higher one begins
    found = []
    for heading in reversed(list(HEADING.finditer(markdown))):
        level = len(heading[1])
        found.append((heading[2], markdown[heading.end() : ends[level]].strip()))
        ends[level:] = [heading.start()] * (7 - level)
    return reversed(found)


def _names(title: str, label: Label) -> bool:
    """Whole words only, so that Cause-Result's heading is not Result's. 关系 may follow."""
    spaced = f" {BETWEEN_NAMES.sub(' ', title.casefold())} ".replace("关系 ", " ")
    names = label.name, label.names["en"], label.names["zh"]
    return any(f" {name.casefold()} " in spaced for name in names)
