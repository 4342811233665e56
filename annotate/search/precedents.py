"""How finished work labelled the cases that are most like one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from annotate.accounts.models import User
from annotate.corpus.anchors import case_rules
from annotate.corpus.models import Item
from annotate.messages import tr
from annotate.projects.cases import Place
from annotate.projects.kinds import UNLABELLED
from annotate.projects.models import Project
from annotate.search import neighbours, scope
from annotate.search.hits import Hit, Key, read_hits
from annotate.search.indexing import catch_up
from annotate.search.models import Entry
from inference.errors import WenmaiError
from inference.schemes import Layer

EXAMPLES = 3  # of each label
LABELS_SHOWN = 4


class Collection(neighbours.Cases):
    """The cases of some revisions, of one layer. Those without a label come after its `names`."""

    def __init__(self, project: Project, revisions: QuerySet[Any], layer: Layer = "labels") -> None:
        self.names = project.get_kind().scheme.layers[layer]
        entries = Entry.objects.filter(pk__in=revisions, scheme_version=project.scheme_version)
        rows = list(entries.order_by("pk").values_list("pk", "traits"))
        self.revisions = [pk for pk, _ in rows]
        unlabelled = [UNLABELLED] if layer == "labels" and UNLABELLED not in self.names else []
        super().__init__([bytes(traits) for _, traits in rows], [*self.names, *unlabelled])

    def key_of(self, row: int) -> Key:
        return self.revisions[self.owners[row]], int(self.numbers[row])


@dataclass(frozen=True)
class Usage:
    label: str
    count: int
    hits: list[Hit]


@dataclass(frozen=True)
class Precedents:
    labels: list[Usage]  # the commonest first
    compared: int  # how many like cases they count
    pending: int


def ranked(neighbours: Sequence[neighbours.Neighbour]) -> list[tuple[int, int]]:
    """Each label with its count. Of two that are equally common, the likest case's comes first."""
    return Counter(one.label for one in neighbours).most_common()


def precedents_for(item: Item, user: User, *, labels: Any, place: Place) -> Precedents:
    """For a case of a person's unsaved labels. No answer to the item itself is among them."""
    project, rules = item.project, case_rules(item.project)
    cases = rules.find(item.content, project.get_kind().clean(item.content, labels, complete=False))
    places = [case.place for case in cases]
    if place not in places:
        raise WenmaiError(tr("These labels have no node or head there."))
    [codes] = neighbours.encode([rules.describe(item.content, cases)[places.index(place)]])
    pending = catch_up(project)
    others = Collection(project, scope.searchable(project, user).exclude(pk=item.pk))
    names = others.names
    like = [one for one in others.like(codes) if one.label < len(names)]
    shown = {
        label: [others.key_of(one.row) for one in like if one.label == label][:EXAMPLES]
        for label, _ in ranked(like)[:LABELS_SHOWN]
    }
    keys = [key for of_label in shown.values() for key in of_label]
    scope.record_shown(user, (revision for revision, _ in keys))
    hits = list(read_hits(project, keys))
    usages = [
        Usage(names[label], count, [hit for hit in hits if hit.case.label == names[label]])
        for label, count in ranked(like)
    ]
    return Precedents(usages, len(like), pending)
