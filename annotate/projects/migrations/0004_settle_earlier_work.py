"""Gives earlier work its slots and statuses. Differing submissions now wait for a reviewer."""

from typing import Any

from django.db import migrations

from annotate.projects.kinds import get_kind


def settle_all(apps: Any, _: Any) -> None:
    items = apps.get_model("projects", "Item").objects
    for pk in list(items.values_list("pk", flat=True)):
        item = items.get(pk=pk)
        rules = get_kind(item.project.kind)
        if item.prediction:
            item.status, item.confidence = "predicted", rules.confidence(item.prediction.result)
        answers = []
        for annotation in item.annotations.all():
            item.status = "started"
            if annotation.submission:
                annotation.submitted_at = annotation.submission.created_at
                annotation.save()
                if annotation.author_id:
                    item.assignments.create(user_id=annotation.author_id, state="submitted")
                    answers.append(annotation.submission.labels)
        item.slots = max(1, len(answers))
        if not all(rules.agree(answers[0], labels) for labels in answers):
            item.status, item.final = "disputed", None
        elif item.final:
            item.status, item.label_counts = "finished", rules.count_labels(item.final.labels)
            item.settled_by = ("import", "single", "agreement")[min(len(answers), 2)]
        item.save()


class Migration(migrations.Migration):
    dependencies = [("projects", "0003_teams"), ("learning", "0003_stored_scoring")]

    operations = [migrations.RunPython(settle_all, migrations.RunPython.noop)]
