import json
from dataclasses import asdict
from typing import Any

from django.core.management import CommandParser

from annotate.learning.commands import LearningCommand
from inference.discourse.decoding import STRATEGIES
from inference.discourse.evaluation import cross_validate
from inference.discourse.metrics import left_joining, score


class Command(LearningCommand):
    help = "Score a recipe by cross-validation, or a trained model, on labelled files or a project."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        what = parser.add_mutually_exclusive_group()
        what.add_argument("--folds", type=int, default=5, help="default: 5")
        what.add_argument("--model", metavar="DIR", help="score this model folder, or 'starter'")
        parser.add_argument("--strategy", choices=STRATEGIES, default="both")
        parser.add_argument("--json", action="store_true", help="print the scores as JSON")

    def handle(self, *, folds: int, strategy: Any, **options: Any) -> None:
        model = self.load_model(options["model"])
        config = self.configure(model, options)
        examples, encodings = self.load_examples(config, options)
        if model:
            trees = [model.decode(encoding, strategy=strategy)[0] for encoding in encodings]
            seen = sum(example.fingerprint in model.trained_on for example in examples)
            method = f"Model {options['model']}, which was trained on {seen} of these"
        else:
            trees = cross_validate(
                examples, encodings, config, folds=folds, strategy=strategy, progress=self.progress
            )
            method = f"{folds}-fold cross-validation, seed {config.seed}"
        ours = score(zip(trees, (example.nodes for example in examples), strict=True))
        baseline = score((left_joining(len(e.paragraphs)), e.nodes) for e in examples)

        if options["json"]:
            scores = {"parser": asdict(ours), "baseline": asdict(baseline)}
            self.stdout.write(json.dumps({"method": method, "articles": len(examples), **scores}))
            return
        self.stdout.write(f"{len(examples)} articles, {ours.nodes} nodes. {method}.")
        self.stdout.write(f"{'':24}{'Span':>6}{'Nuclearity':>12}{'Relation':>10}")
        for name, row in ((f"BD-PN ({strategy})", ours), ("left-joining baseline", baseline)):
            self.stdout.write(f"{name:24}{row.span:6.1f}{row.nuclearity:12.1f}{row.relation:10.1f}")
