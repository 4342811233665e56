import json
from dataclasses import replace
from typing import Any

from django.core.management import CommandParser

from annotate.learning.commands import LearningCommand
from inference.discourse.decoding import STRATEGIES


class Command(LearningCommand):
    help = "Score a recipe by cross-validation, or a trained model, on labelled files or a project."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        what = parser.add_mutually_exclusive_group()
        what.add_argument("--folds", type=int, default=5, help="default: 5")
        what.add_argument("--model", metavar="DIR", help="score this model folder, or 'starter'")
        parser.add_argument("--strategy", choices=STRATEGIES, default="both", help="for trees")
        parser.add_argument("--json", action="store_true", help="print the scores as JSON")

    def handle(self, *, folds: int, strategy: Any, **options: Any) -> None:
        learner, documents = self.material(options)
        lesson = replace(self.lesson(options["model"], options), folds=folds, strategy=strategy)
        table = learner.evaluate_model(documents, lesson)
        self.stdout.write(json.dumps(table.data) if options["json"] else "\n".join(table.lines))
