"""Other systems' opinions on texts that nobody has annotated, for a model to learn from first."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from annotate.corpus.selectors import in_chunks
from annotate.learning.groups import Groups
from annotate.learning.heldout import EVERY, reserved_groups
from annotate.learning.weighing import opinions_in, total_trust
from annotate.projects.documents import Document
from annotate.projects.models import Project
from annotate.work.comments import open_flags
from annotate.work.selectors import STARTED
from inference.errors import WenmaiError
from inference.trust import CAUTIOUS


def model_labelled(project: Project, groups: Groups) -> Iterator[tuple[int, Document]]:
    """Each item's id, and its most trusted opinion. A source that has lost trust teaches nothing.

    Every fifth document stays out too, or none would be left to score later versions on.
    """
    kind, barred, opinions = (
        project.get_kind(),
        reserved_groups(project, groups),
        opinions_in(project),
    )
    items = project.items.in_corpus().filter(~STARTED, pk__in=opinions.values("item"))
    for item in in_chunks(items.exclude(pk__in=open_flags().values("item"))):
        group = groups.of(item)
        best = max(opinions.filter(item=item).select_related("model_version"), key=total_trust)
        if group in barred or int(group, 16) % EVERY == 0 or total_trust(best) < CAUTIOUS:
            continue
        with suppress(WenmaiError):  # a part of the text has no opinion
            labels = kind.start_from(item.content, best.result_in(project))
            labels = kind.clean(item.content, labels, complete=True)
            yield item.pk, replace(item.to_document(), labels=labels)
