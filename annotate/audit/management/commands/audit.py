import json
from itertools import islice
from typing import Any

from django.core.management import CommandParser

from annotate.audit.excerpts import alternative
from annotate.audit.findings import not_kept
from annotate.audit.ranking import rank
from annotate.config.commands import WenmaiCommand
from annotate.corpus.selectors import require_finished
from annotate.learning.arguments import positive
from annotate.projects.selectors import project_named
from inference.schemes import Layer


class Command(WenmaiCommand):
    help = "Print a line of JSON for each finished node or head, the most doubtful first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project", metavar="PROJECT")
        parser.add_argument("--limit", type=positive, metavar="N", help="print only the first N")
        parser.add_argument(
            "--arguments", action="store_true", help="audit arguments and event types, not heads"
        )
        parser.add_argument(
            "--no-model", action="store_true", help="leave out the project's own model: much faster"
        )

    def handle(self, *, project: str, limit: int | None, no_model: bool, **options: Any) -> None:
        self.migrate()
        require_finished(found := project_named(project))
        layers: list[Layer] = ["roles", "events"] if options["arguments"] else ["labels"]
        doubts = rank(found, self.progress, uses_model=not no_model, layers=layers)
        name = found.get_kind().label_name
        for doubt, hit in islice(not_kept(found, doubts), limit):
            proposal = {"proposed": doubt.proposed, "doubt": round(doubt.doubt, 4)}
            other = alternative(hit, doubt.reasons.get("instead"))
            words = "proposed_argument" if hit.head else "proposed_head"
            for key, field in ((words, "instead"), ("proposed_span", "regrouped")):
                if other[field]:
                    proposal[key] = other[field]
            self.stdout.write(json.dumps(hit.to_record(name) | proposal, ensure_ascii=False))
