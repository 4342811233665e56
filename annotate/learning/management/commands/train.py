from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from annotate.learning.commands import LearningCommand
from inference.discourse.training import train


class Command(LearningCommand):
    help = "Train a parser on labelled files or a project, and write its model folder."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--out", metavar="DIR", type=Path, required=True)
        parser.add_argument(
            "--parent", metavar="DIR", help="train onward from this model folder, or from 'starter'"
        )

    def handle(self, *, out: Path, **options: Any) -> None:
        parent = self.load_model(options["parent"])
        config = self.configure(parent, options)
        examples, encodings = self.load_examples(config, options)
        out.mkdir(parents=True, exist_ok=True)  # fail before the training, not after it
        train(examples, encodings, config, parent=parent, progress=self.progress).save(out)
        self.stdout.write(f"Trained on {len(examples)} articles; the model is in {out}")
