import json
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.corpus.models import Part
from annotate.learning.arguments import MODEL_HELP, positive
from annotate.learning.commands import LearningCommand
from annotate.learning.evaluation import EvaluationPlan, Table
from annotate.learning.examples import apart_from
from annotate.learning.groups import RESERVED
from annotate.learning.learners import learner_of
from annotate.projects.documents import Document
from annotate.projects.kinds import Kind
from inference.discourse.decoding.steps import STRATEGIES


class Command(LearningCommand):
    help = "Score a recipe, a model or any system's predictions, on labelled files or a project."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        what = parser.add_mutually_exclusive_group()
        what.add_argument("--folds", type=int, help="default: 5, if nothing is in dev or test")
        what.add_argument("--model", metavar="DIR", help=f"score {MODEL_HELP}")
        what.add_argument(
            "--test", metavar="PATH", type=Path, help="train on the rest, and score on these files"
        )
        what.add_argument(
            "--predictions", metavar="FILE", type=Path, help="score the labels in these files"
        )
        parser.add_argument(
            "--part", choices=Part.values, help="score on this part; default: dev, or else test"
        )
        parser.add_argument("--seeds", type=positive, default=1, help="how many runs to average")
        parser.add_argument("--strategy", choices=STRATEGIES, default="both", help="for trees")
        parser.add_argument("--analyse", action="store_true", help="add the papers' analyses")
        parser.add_argument("--json", action="store_true", help="print the scores as JSON")

    def handle(self, **options: Any) -> None:
        is_chosen = options["test"] or options["folds"] is not None
        if options["part"] and (is_chosen or options["all_parts"]):
            raise CommandError("--part goes with none of --folds, --test and --all-parts.")
        kind, documents = self.material(options["model"], options)
        part = options["part"]
        if not (part or is_chosen or options["predictions"]):
            part = next((p for p in RESERVED if any(one.part == p for one in documents)), None)
        table = self._score(kind, documents, part, options)
        for line in table.unmatched:
            self.say(line)
        if options["json"]:
            self.stdout.write(json.dumps(table.data | {"part": part}))
        else:
            self.stdout.write(
                "\n".join([*([f"On the {part} part."] if part else []), *table.lines])
            )

    def _score(
        self, kind: Kind, documents: list[Document], part: str | None, options: dict[str, Any]
    ) -> Table:
        tests = [one for one in documents if one.part == part]
        if part and not tests:
            raise CommandError(f"Nothing labelled is in the {part} part.")
        learner = learner_of(kind)
        if path := options["predictions"]:
            return learner.score_predictions(
                tests or documents, self._read(kind, path), kind.scheme
            )
        training = self.training_options(kind, options["model"], documents, options)
        if options["model"]:
            documents, tests = tests or documents, []
        elif part == Part.TRAIN:
            raise CommandError("A recipe learns from train, so it cannot be scored on it.")
        else:
            documents = self.learnable(documents)
            if options["test"]:
                tests = self._read(kind, options["test"])
                documents = self._apart_from(kind, tests, documents)
        asked = {key: options[key] for key in ("folds", "seeds", "strategy", "analyse")}
        plan = EvaluationPlan(tests=tests, **{k: v for k, v in asked.items() if v is not None})
        return learner.evaluate_model(documents, training, plan)

    def _apart_from(
        self, kind: Kind, tests: list[Document], documents: list[Document]
    ) -> list[Document]:
        kept = apart_from(kind, tests, documents)
        if not kept and documents:
            raise CommandError("Every text shares a document or a near-duplicate with --test.")
        if count := len(documents) - len(kept):
            self.say(f"Not learned from, as --test holds their document or a twin: {count}.")
        return kept

    def _read(self, kind: Kind, path: Path) -> list[Document]:
        if documents := list(self.documents(kind, path)):
            return documents
        raise CommandError(f"{path} holds no labelled {kind.name}.")
