"""What a release says about itself."""

from collections import Counter, defaultdict
from dataclasses import asdict
from importlib.metadata import version

from django.db.models import Exists, OuterRef
from django.utils import timezone

from annotate.jobs.report import MAX_NOTES
from annotate.projects.agreement import Agreement
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.releases.exporting import LEFT_OUT, Export
from annotate.reports.agreement import Pairs
from annotate.work.models import Annotation, Exposure

FORMAT_VERSION = 1


def summarise(export: Export, pairs: Pairs, params: Json) -> Json:
    project, entries, between = export.project, export.entries, pairs.summarise()
    return {
        "manifest_version": FORMAT_VERSION,
        "wenmai_version": version("wenmai"),
        "project": project.name,
        "kind": project.kind,
        "name": params["name"],
        "format": params["format"],
        "description": project.description,
        "licence": project.licence,
        "citation": project.citation,
        "labels_only": bool(export.labels_only),
        "mapping": dict(export.change.moves) if export.change else {},
        "split": params.get("split"),
        "options": export.kind.options,
        "scheme": export.kind.scheme.to_dict(),
        "created_at": timezone.now().isoformat(timespec="seconds"),
        "counts": {
            "items": len(entries),
            "size": sum(entry.size for entry in entries),
            "parts": Counter(entry.part for entry in entries if entry.part),
            "settled_by": Counter(entry.settled_by for entry in entries),
            "left_out": {reason: export.report.counts[reason] for reason in LEFT_OUT},
            "flagged": export.report.counts["flagged"],
            "overlapping": export.report.counts["overlapping"],
            "suggestions": _count_suggestions(export),
            "annotators": {name: len(answers) for name, answers in export.answers.items()},
        },
        # Releases get published, so the figures of each pair of people stay out.
        "agreement": {name: _figures(between[name]) for name in ("overall", "shown", "blind")}
        | {"left_out": between["left_out"]},
    }


def list_contents(project: Project, export: Export) -> Json:
    """Each item, with how its answers came about."""
    origins = provenance(project)
    models = project.model_versions.select_related("parent").order_by("number")
    return {
        "models": [
            {
                "version": model.number,
                "parent": model.parent and model.parent.number,
                "digest": model.digest,
                "trained_on": len(model.revisions),
            }
            | ({"source": model.source} if model.source else {})
            | ({"language_model": True} if model.is_language_model else {})
            | ({"opinions_learned": len(model.opinions_learned)} if model.opinions_learned else {})
            | ({"uploaded": True} if model.is_uploaded else {})
            | ({"deleted": True} if model.is_deleted else {})
            for model in models
        ],
        "items": [
            {
                "source": entry.public_name if export.labels_only else entry.source,
                "part": entry.part or None,
                "settled_by": entry.settled_by,
            }
            | origins[entry.item]
            | ({"unconfirmed": entry.unconfirmed} if entry.unconfirmed else {})
            for entry in export.entries
        ],
        "left_out": [
            {"source": None if export.labels_only else note["source"], "reason": note["status"]}
            for note in export.report.notes
            if note["status"] in LEFT_OUT and note["status"] != "flagged"
        ]
        # A file's name may hold the very name for which its text was flagged.
        + [
            {"source": f"#{item}", "reason": "flagged"}
            for item in sorted(export.held_back)[:MAX_NOTES]
        ],
    }


def _count_suggestions(export: Export) -> Json:
    """By sort of text. It also sets each entry's `unconfirmed`."""
    kind, total = export.kind, defaultdict[str, Counter[str]](Counter)
    for entry, document in export.documents() if kind.files.suggestion_names else ():
        for key, counts in kind.files.count_suggestions(export.format, document).items():
            total[key].update(counts)
            if counts["unconfirmed"]:
                entry.unconfirmed[key] = counts["unconfirmed"]
    return dict(total)


def _figures(found: Agreement) -> Json:
    return {name: value for name, value in asdict(found).items() if name != "confusion"}


def provenance(project: Project) -> dict[int, Json]:
    """By item. One that nobody answered has no answers and no model versions."""
    found: dict[int, Json] = defaultdict(
        lambda: {"answers": 0, "independent_answers": 0, "pre_annotated_by": []}
    )
    answers = Annotation.objects.filter(
        item__project=project, is_review=False, author__isnull=False, submission__isnull=False
    )
    for item, is_independent in answers.values_list("item", "is_independent"):
        found[item]["answers"] += 1
        found[item]["independent_answers"] += is_independent
    later = answers.filter(
        item=OuterRef("item"),
        author=OuterRef("user"),
        prediction__isnull=False,
        revisions__submitted=True,
        revisions__is_carried=False,
        revisions__created_at__gte=OuterRef("created_at"),
    )
    shown = Exposure.objects.filter(Exists(later), item__project=project, prediction__isnull=False)
    asked = project.model_versions.filter(is_language_model=True)
    language_models = dict(asked.values_list("number", "source"))
    versions = {
        pair
        for whose in ("prediction", "prediction__weighings__opinion")
        for pair in shown.values_list("item", f"{whose}__model_version__number").distinct()
        if pair[1]
    }
    for item, number in sorted(versions):
        found[item]["pre_annotated_by"].append(number)
        if number in language_models:
            found[item].setdefault("drafted_by_language_models", []).append(language_models[number])
    return found
