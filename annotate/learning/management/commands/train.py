from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from annotate.learning.arguments import MODEL_HELP
from annotate.learning.commands import LearningCommand
from annotate.learning.learners import learner_of
from inference.checkpoints import FolderShelf, discard


class Command(LearningCommand):
    help = "Train a parser or a tagger on labelled files or a project, and write its folder."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--out", metavar="DIR", type=Path, required=True)
        parser.add_argument("--parent", metavar="DIR", help=f"train onward from {MODEL_HELP}")

    def handle(self, *, out: Path, **options: Any) -> None:
        kind, documents = self.material(options["parent"], options)
        out.mkdir(parents=True, exist_ok=True)  # fail before the training, not after it
        shelf = FolderShelf(out)  # the same command, run again, goes on from its checkpoint
        training = replace(
            self.training_options(kind, options["parent"], options), checkpoints=shelf
        )
        amount = learner_of(kind).train_model(self.learnable(documents), training, out)
        discard(shelf)
        self.stdout.write(f"Trained on {amount}; the model is in {out}")
