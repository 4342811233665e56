"""What a project's own model makes of the finished work that it was not trained on.

Held-out texts are skipped: corrections towards the model's labels would inflate its scores.
"""

from collections.abc import Iterator, Sequence

from annotate.corpus.anchors import case_rules
from annotate.corpus.selectors import finished_items, in_chunks
from annotate.learning.examples import as_annotated
from annotate.learning.groups import document_of
from annotate.learning.heldout import never_learned
from annotate.learning.lineage import Lineage
from annotate.learning.predicting import in_batches, only_downloads
from annotate.learning.storage import local_copy
from annotate.learning.versions import active_version
from annotate.projects.cases import Opinion
from annotate.projects.models import Project
from inference.progress import Progress


def opinions_of(
    project: Project, progress: Progress
) -> Iterator[tuple[int, Sequence[Opinion | None]]]:
    """By final revision. Where the active version has learned a text, its parent may not have."""
    if not (active := active_version(project)):
        return
    rules, lineage = case_rules(project), Lineage(project, project.items.all())
    waiting = set(finished_items(project).values_list("pk", flat=True)) - never_learned(project)
    total = len(waiting)
    for version in lineage.back_from(active):
        if not (version.folder and waiting):
            continue
        learned = lineage.documents_learned(version)
        with local_copy(version.folder) as folder:
            model = project.get_kind().models.load(folder)
        unseen = (
            item
            for item in map(as_annotated, in_chunks(finished_items(project)))
            if item.pk in waiting and item.size
            if document_of(item) not in learned and not model.has_seen(item.content)
        )
        for batch in in_batches(unseen):
            progress("predict", total - len(waiting), total)
            contents = [rules.as_read(item.content, item.final_labels or {}) for item in batch]
            predictions = model.predict(contents, progress=only_downloads(progress))
            for item, predicted in zip(batch, predictions, strict=True):
                assert item.final_id
                waiting.remove(item.pk)
                yield (
                    item.final_id,
                    rules.opinions(item.content, item.final_labels or {}, *predicted),
                )
