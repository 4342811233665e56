"""Rows that are about a place in an item's text, and stay with its words when the text changes."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.apps import apps
from django.db import models
from django.dispatch import receiver

from annotate.corpus.editions import NewEdition, text_changed
from annotate.corpus.models import Item
from annotate.messages import tr
from annotate.projects.cases import CaseRules, Place
from annotate.projects.edits import Edit, edits_across, moved
from annotate.projects.models import Project
from inference.errors import WenmaiError


class Anchored(models.Model):
    item = models.ForeignKey(Item, models.CASCADE, related_name="+")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()  # equal to `start` once its words are gone

    class Meta:
        abstract = True

    @property
    def place(self) -> Place:
        return self.start, self.end


def case_rules(project: Project) -> CaseRules:
    if rules := project.get_kind().cases:
        return rules
    raise WenmaiError(tr("This kind of project has no nodes or heads."))


def running_text(item: Item) -> str:
    """The text that places are offsets into."""
    return "".join(case_rules(item.project).lines(item.content))


@receiver(text_changed)
def move_anchors(project: Project, editions: Sequence[NewEdition], **_: Any) -> None:
    by_item = {one.item.pk: one for one in editions}

    @cache
    def edits_of(item: int) -> list[Edit]:
        lines, one = case_rules(project).lines, by_item[item]
        return edits_across(lines(one.before.content), lines(one.item.content))

    for table in (model for model in apps.get_models() if issubclass(model, Anchored)):
        rows = list(table._default_manager.filter(item__in=by_item))
        for row in rows:
            edits = edits_of(row.item_id)
            row.start = moved(row.start, edits, is_end=False)
            row.end = max(row.start, moved(row.end, edits, is_end=True))
        table._default_manager.bulk_update(rows, ["start", "end"])
