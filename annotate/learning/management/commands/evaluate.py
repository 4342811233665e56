import json
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.learning.commands import LearningCommand, positive
from annotate.learning.evaluation import EvaluationPlan
from annotate.learning.learners import learner_of
from annotate.projects.kinds import get_kind
from inference.discourse.decoding import STRATEGIES


class Command(LearningCommand):
    help = "Score a recipe by cross-validation, or a trained model, on labelled files or a project."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        what = parser.add_mutually_exclusive_group()
        what.add_argument("--folds", type=int, default=5, help="default: 5")
        what.add_argument("--model", metavar="DIR", help="score this model folder, or 'starter'")
        what.add_argument(
            "--test", metavar="PATH", type=Path, help="train on the rest, and score on these files"
        )
        parser.add_argument("--seeds", type=positive, default=1, help="how many runs to average")
        parser.add_argument("--strategy", choices=STRATEGIES, default="both", help="for trees")
        parser.add_argument("--analyse", action="store_true", help="add the papers' analyses")
        parser.add_argument("--json", action="store_true", help="print the scores as JSON")

    def handle(self, *, test: Path | None, **options: Any) -> None:
        kind, documents = self.material(options)
        tests = list(self.documents(None, kind, [test])) if test else []
        if test and not tests:
            raise CommandError(f"{test} holds no labelled {kind}.")
        asked = {key: options[key] for key in ("folds", "seeds", "strategy", "analyse")}
        training = self.training_options(options["model"], options)
        table = learner_of(get_kind(kind)).evaluate_model(
            documents, training, EvaluationPlan(tests=tests, **asked)
        )
        self.stdout.write(json.dumps(table.data) if options["json"] else "\n".join(table.lines))
