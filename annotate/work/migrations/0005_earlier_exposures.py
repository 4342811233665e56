"""Works out, for what was stored before it was recorded, what each person must have been shown.

Where the moment is unknown, it is taken to be that of the first act that proves the showing.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any

from django.db import migrations

from annotate.projects.kinds import get_kind

CHUNK = 200
TELLING = ("imported", "answers", "comment", "dispute")

Showing = tuple[int, str, datetime, dict[str, int]]  # to whom, what, when, and of which row
Revisions = dict[int, list[Any]]  # by annotation, in order
Agree = Callable[[Any, Any], bool]


def shown_to_annotators(annotations: list[Any], revisions: Revisions) -> Iterator[Showing]:
    is_imported = any(one.author_id is None for one in annotations)
    for one in annotations:
        if one.author_id and not one.is_review and revisions[one.pk]:
            began = revisions[one.pk][0].created_at
            if one.prediction_id:
                yield one.author_id, "prediction", began, {"prediction_id": one.prediction_id}
            else:
                yield one.author_id, "text", began, {}
            if is_imported:
                yield one.author_id, "imported", began, {}


def shown_in_reviews(
    annotations: list[Any], revisions: Revisions, notes: list[Any]
) -> Iterator[Showing]:
    acts: dict[int, list[datetime]] = defaultdict(list)
    for one in annotations:
        if one.is_review:
            acts[one.author_id] += [revision.created_at for revision in revisions[one.pk]]
    for note in notes:
        if note.recipient_id:
            acts[note.author_id].append(note.created_at)
            yield note.recipient_id, "comment", note.created_at, {}
    for one in annotations:
        for revision in revisions[one.pk]:
            for reviewer, times in acts.items():
                later = [time for time in times if time >= revision.created_at]
                if later and revision.submitted and one.author_id not in (None, reviewer):
                    yield reviewer, "answers", min(later), {"revision_id": revision.pk}


def shown_disputes(answers: list[Any], revisions: Revisions, agree: Agree) -> Iterator[Showing]:
    """The submissions are replayed. A dispute shows once two that stand together differ."""
    submissions = [r for one in answers for r in revisions[one.pk] if r.submitted]
    authors = {one.pk: one.author_id for one in answers}
    standing, told = dict[int, Any](), set[int]()
    for revision in sorted(submissions, key=lambda revision: revision.pk):
        standing[authors[revision.annotation_id]] = revision.labels
        if not all(agree(revision.labels, labels) for labels in standing.values()):
            for author in standing.keys() - told:
                yield author, "dispute", revision.created_at, {}
            told |= standing.keys()


def made_at(submissions: list[Any], agree: Agree) -> Any:
    """When the last submission was first made: repeating it makes no new answer."""
    first = submissions[-1]
    for earlier in reversed(submissions[:-1]):
        if not agree(earlier.labels, first.labels):
            break
        first = earlier
    return first.created_at


def review_item(item: Any, agree: Agree) -> list[Showing]:
    """Returns what was shown, and marks the answers that followed it or that are sent back."""
    annotations, notes = list(item.annotations.all()), list(item.notes.all())
    revisions = {one.pk: sorted(one.revisions.all(), key=lambda r: r.number) for one in annotations}
    answers = [one for one in annotations if one.author_id and not one.is_review]
    shown = [
        *shown_to_annotators(annotations, revisions),
        *shown_in_reviews(annotations, revisions, notes),
        *shown_disputes(answers, revisions, agree),
    ]
    is_awaited = item.status == "started"
    for one in answers:
        if submissions := [revision for revision in revisions[one.pk] if revision.submitted]:
            made = made_at(submissions, agree)
            one.is_independent = not any(
                user == one.author_id and what in TELLING and (when < made or what == "imported")
                for user, what, when, _ in shown
            )
            one.is_returned = is_awaited and not one.submission_id
            if one.is_returned or not one.is_independent:
                one.save(update_fields=["is_independent", "is_returned"])
    return shown


def record(apps: Any, _: Any) -> None:
    item_model, exposure = apps.get_model("corpus", "Item"), apps.get_model("work", "Exposure")
    by_people = apps.get_model("work", "Annotation").objects.exclude(author=None)
    pks = sorted(set(by_people.values_list("item", flat=True)))
    for at in range(0, len(pks), CHUNK):
        items = item_model.objects.filter(pk__in=pks[at : at + CHUNK]).select_related("project")
        exposure.objects.bulk_create(
            exposure(item=item, user_id=user, shown=what, created_at=when, **details)
            for item in items.prefetch_related("annotations__revisions", "notes")
            for user, what, when, details in review_item(item, get_kind(item.project.kind).agree)
        )


class Migration(migrations.Migration):
    dependencies = [("work", "0004_proposals")]

    operations = [migrations.RunPython(record, migrations.RunPython.noop)]
