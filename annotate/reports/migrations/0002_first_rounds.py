"""Takes out of the stored figures whatever was submitted with knowledge of another's work."""

from typing import Any

from django.db import migrations
from django.db.models import Q

from annotate.projects.kinds import get_kind
from annotate.reports.agreement import count_changes, tally

TELLING = ("imported", "answers", "comment", "dispute")


def restore(apps: Any, _: Any) -> None:
    annotation, exposure = (apps.get_model("work", name) for name in ("Annotation", "Exposure"))
    comparison, departure = (apps.get_model("reports", n) for n in ("Comparison", "Departure"))
    swayed = annotation.objects.filter(is_review=False, is_independent=False)
    for pk in list(swayed.values_list("pk", flat=True)):
        answer = swayed.select_related("item__project").get(pk=pk)
        item, author = answer.item, answer.author_id
        told = exposure.objects.filter(item=item, user=author, shown__in=TELLING)
        told_at = told.earliest("created_at").created_at
        submissions = answer.revisions.filter(submitted=True).order_by("number")
        first_round = submissions.filter(created_at__lte=told_at).last()
        # A pair was compared when the later of the two first submitted.
        pairs = comparison.objects.filter(Q(first=author) | Q(second=author), item=item)
        if first_round and (second_round := submissions.filter(created_at__gt=told_at).first()):
            later = item.annotations.filter(
                is_review=False, submitted_at__gt=second_round.created_at
            ).values("author")
            pairs = pairs.filter(Q(first__in=later) | Q(second__in=later))
        pairs.delete()
        stored = departure.objects.filter(annotation=answer).first()
        if not first_round:
            departure.objects.filter(annotation=answer).delete()
        elif stored:
            rules = get_kind(item.project.kind, item.project.scheme, item.project.options)
            prediction = item.predictions.filter(model_version=stored.model_version_id).latest("pk")
            start = rules.facts(rules.start_from(item.content, prediction.result))
            own = rules.facts(first_round.labels)
            stored.corrections = count_changes(start, own) if stored.saw_prediction else None
            stored.tally = tally(start, own)
            stored.save()


class Migration(migrations.Migration):
    dependencies = [
        ("learning", "0007_living_corpus"),
        ("reports", "0001_initial"),
        ("work", "0005_earlier_exposures"),
    ]

    operations = [migrations.RunPython(restore, migrations.RunPython.noop)]
