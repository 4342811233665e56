"""What a release says about itself."""

from collections import Counter
from dataclasses import asdict
from importlib.metadata import version

from django.utils import timezone

from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.releases.exporting import LEFT_OUT, Export
from annotate.reports.agreement import Agreement
from annotate.reports.dashboard import agreement
from annotate.reports.provenance import provenance

FORMAT_VERSION = 1


def summarise(project: Project, export: Export, params: Json) -> Json:
    entries, between = export.entries, agreement(project)
    return {
        "manifest_version": FORMAT_VERSION,
        "wenmai_version": version("wenmai"),
        "project": project.name,
        "kind": project.kind,
        "name": params["name"],
        "format": params["format"],
        "split": params.get("split"),
        "options": project.rules.options,
        "scheme": project.rules.scheme.to_dict(),
        "created_at": timezone.now().isoformat(timespec="seconds"),
        "counts": {
            "items": len(entries),
            "size": sum(entry.size for entry in entries),
            "parts": Counter(entry.part for entry in entries if entry.part),
            "settled_by": Counter(entry.settled_by for entry in entries),
            "left_out": {reason: export.report.counts[reason] for reason in LEFT_OUT},
            "flagged": export.report.counts["flagged"],
            "annotators": {name: len(answers) for name, answers in export.answers.items()},
        },
        # Releases get published, so the figures of each pair of people stay out.
        "agreement": {name: _figures(between[name]) for name in ("overall", "shown", "blind")},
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
            | ({"uploaded": True} if model.is_uploaded else {})
            | ({"deleted": True} if model.is_deleted else {})
            for model in models
        ],
        "items": [
            {
                "source": entry.source,
                "part": entry.part or None,
                "settled_by": entry.settled_by,
            }
            | origins[entry.item]
            | ({"flagged": True} if entry.is_flagged else {})
            for entry in export.entries
        ],
        "left_out": [
            {"source": note["source"], "reason": note["status"]}
            for note in export.report.notes
            if note["status"] in LEFT_OUT
        ],
    }


def _figures(found: Agreement) -> Json:
    return {name: value for name, value in asdict(found).items() if name != "confusion"}
