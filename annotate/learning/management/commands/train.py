from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from annotate.learning.arguments import MODEL_HELP
from annotate.learning.commands import LearningCommand
from annotate.learning.learners import learner_of
from annotate.learning.training import TrainingOptions
from inference import DEFAULT_ENCODER
from inference.folders.header import only_loads, opened
from inference.training.checkpoints import FolderStore, discard


class Command(LearningCommand):
    help = "Train a parser or a tagger on labelled files or a project, and write its folder."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--out", metavar="DIR", type=Path, required=True)
        parser.add_argument("--parent", metavar="DIR", help=f"train onward from {MODEL_HELP}")

    def handle(self, *, out: Path, **options: Any) -> None:
        kind, documents = self.material(options["parent"], options)
        out.mkdir(parents=True, exist_ok=True)  # fail before the training, not after it
        store = FolderStore(out)  # the same command, run again, goes on from its checkpoint
        training = self.training_options(kind, options["parent"], documents, options)
        training = replace(self._from_todays(training), checkpoints=store)
        amount = learner_of(kind).train_model(self.learnable(documents), training, out)
        discard(store)
        self.stdout.write(f"Trained on {amount}; the model is in {out}")

    def _from_todays(self, training: TrainingOptions) -> TrainingOptions:
        """A parser of an earlier format gives way to today's starter, if that has its encoder."""
        if not (training.model and Path(training.model).exists()):
            return training
        with opened(Path(training.model)) as (_, header):
            encoder = header.settings.get("encoder", DEFAULT_ENCODER)
        if not only_loads(header.kind, header.settings):
            return training
        training.check_recipe(header.recipe)
        told = f"{training.model} is of an earlier design, which cannot be trained onward."
        if encoder == DEFAULT_ENCODER:
            self.say(f"{told} Training starts from today's starter of the {header.recipe} recipe.")
            return replace(training, model="paper" if header.recipe == "paper" else "starter")
        self.say(f"{told} Training starts from nothing, on the encoder {encoder}.")
        changes = {"encoder": encoder} | training.changes
        return replace(training, model=None, recipe=header.recipe, changes=changes)
