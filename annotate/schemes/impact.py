"""How much of people's work an edit of the scheme would alter."""

from collections import Counter
from dataclasses import dataclass, field

from annotate.corpus.selectors import CHUNK
from annotate.projects.models import Project
from annotate.schemes.edits import Edit
from annotate.work.models import Annotation, Revision


@dataclass
class Impact:
    uses: Counter[str] = field(default_factory=Counter)  # nodes or heads, by their label until now
    annotations: int = 0
    items: int = 0


def impact_of(project: Project, edit: Edit) -> Impact:
    """Of each annotation, the draft, the submission and the proposal count, and each use once."""
    impact, items, rules = Impact(), set(), project.rules
    if not edit.carries:
        return impact
    annotations = Annotation.objects.filter(item__project=project)
    rows = list(annotations.values_list("item", "latest", "submission", "proposal"))
    for at in range(0, len(rows), CHUNK):
        chunk = rows[at : at + CHUNK]
        wanted = {pk for _, *standing in chunk for pk in standing if pk}
        revisions = Revision.objects.only("labels", "scheme_version").in_bulk(wanted)
        for item, *standing in chunk:
            uses = Counter[str]()
            for pk in set(standing) & revisions.keys():
                labels = revisions[pk].labels_in(project)
                uses |= Counter(rules.count_relabelled(labels, edit.change))
            if uses:
                impact.uses.update(uses)
                impact.annotations += 1
                items.add(item)
    impact.items = len(items)
    return impact
