from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from annotate.learning.commands import LearningCommand


class Command(LearningCommand):
    help = "Train a parser or a tagger on labelled files or a project, and write its folder."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--out", metavar="DIR", type=Path, required=True)
        parser.add_argument(
            "--parent", metavar="DIR", help="train onward from this model folder, or from 'starter'"
        )

    def handle(self, *, out: Path, **options: Any) -> None:
        learner, documents = self.material(options)
        out.mkdir(parents=True, exist_ok=True)  # fail before the training, not after it
        amount = learner.train_model(documents, self.lesson(options["parent"], options), out)
        self.stdout.write(f"Trained on {amount}; the model is in {out}")
