"""How much of people's work an edit of the scheme would alter."""

from collections import Counter
from dataclasses import dataclass, field

from django.db.models import Prefetch

from annotate.corpus.models import Item, SettledBy
from annotate.corpus.selectors import in_chunks
from annotate.messages import tr
from annotate.projects.documents import Json
from annotate.projects.kinds import get_kind
from annotate.projects.models import Project
from annotate.projects.rules import Counts
from annotate.work.final_annotation import answers_to
from annotate.work.models import Annotation, Revision
from annotate.work.schemes.edits import Edit
from annotate.work.selectors import STARTED
from inference.errors import Message

PROTECTED = tr("Protected texts whose labels change")
DISPUTED = tr("Finished texts whose answers no longer agree, and that go to review")
SAVED_SINCE = tr("Annotations saved since, in which what was merged or retired stays so")


@dataclass
class Impact:
    uses: Counter[str] = field(default_factory=Counter)  # nodes or heads, by their label until now
    annotations: int = 0
    items: int = 0
    effects: dict[str, tuple[Message, int]] = field(default_factory=dict)  # by their English
    disputed: list[int] = field(default_factory=list)  # items
    lost_formats: list[str] = field(default_factory=list)

    @property
    def alters_work(self) -> bool:
        return bool(self.uses or self.effects)

    def add(self, counts: Counts) -> None:
        for what, count in counts:
            if count:
                _, earlier = self.effects.get(what["en"], (what, 0))
                self.effects[what["en"]] = what, earlier + count


def impact_of(project: Project, edit: Edit) -> Impact:
    counter = _Counter(project, edit)
    if edit.carries or counter.changes_abstracts:
        work = Annotation.objects.select_related("latest", "submission", "proposal")
        items = project.items.filter(STARTED).select_related("final")
        for item in in_chunks(items.prefetch_related(Prefetch("annotations", work))):
            counter.count(item)
    return counter.impact


class _Counter:
    def __init__(self, project: Project, edit: Edit) -> None:
        self.project, self.kind, self.edit = project, project.get_kind(), edit
        formats = get_kind(project.kind, edit.after.to_dict(), project.options).files.formats
        self.impact = Impact(
            lost_formats=[one for one in self.kind.files.formats if one not in formats]
        )
        self.changes_abstracts = any(
            label.in_abstract != edit.after[edit.change.name(label.name)].in_abstract
            for label in edit.before.labels
        )

    def count(self, item: Item) -> None:
        impact = self.impact
        is_altered = sum(map(self._count_work, item.annotations.all())) > 0
        impact.items += is_altered
        if not item.final:
            return
        labels = self._after(item.final)
        is_other = is_altered and labels != item.final_labels
        impact.add([(PROTECTED, is_other and item.is_protected)])
        if is_other or self.changes_abstracts:
            impact.add(
                self.kind.schemes.export_effects(item.to_document(), labels, self.edit.after)
            )
        if is_altered and self.edit.restores is not None and self._disagree(item, labels):
            impact.add([(DISPUTED, 1)])
            impact.disputed.append(item.pk)

    def _count_work(self, work: Annotation) -> bool:
        """The draft, the submission and the proposal count, and each use once."""
        uses, effects = Counter[str](), list[tuple[Message, int]]()
        revisions = set(filter(None, (work.latest, work.submission, work.proposal)))
        for revision in revisions:
            before, after = revision.labels_in(self.project), self._after(revision)
            if before != after:
                uses |= Counter(self.kind.schemes.count_relabelled(before, after))
                effects += self.kind.schemes.side_effects(before, after)
        most = {what["en"]: (what, n) for what, n in sorted(effects, key=lambda one: one[1])}
        self.impact.add(most.values())
        self.impact.uses.update(uses)
        self.impact.annotations += bool(uses)
        self.impact.add([(SAVED_SINCE, any(map(self._stays_merged, revisions)))])
        return bool(uses)

    def _stays_merged(self, revision: Revision) -> bool:
        restores = self.edit.restores
        return restores is not None and revision.scheme_version > restores and bool(self.edit.added)

    def _after(self, revision: Revision) -> Json:
        labels: Json = revision.labels
        for change in self.project.relabellings(revision.scheme_version, *self.edit.steps):
            labels = self.kind.schemes.relabel(labels, change)
        return labels

    def _disagree(self, item: Item, final: Json) -> bool:
        """Answers may have agreed only because two labels were one."""
        answers = answers_to(item) if item.settled_by == SettledBy.AGREEMENT else []
        given = (self._after(one.submission) for one in answers if one.submission)
        return not all(self.kind.agree(final, labels) for labels in given)
