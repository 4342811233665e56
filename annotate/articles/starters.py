"""The parsers that articles are pre-annotated with. Only `load` imports torch."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from annotate.articles.documents import is_segmented
from annotate.config import environment
from annotate.messages import tr
from annotate.projects.rules import RECIPES, ModelRules, Predictor, Starter
from inference import STARTER_CLAUSE_PARSER, STARTER_PAPER_PARSER, STARTER_PARSER
from inference.discourse.config import unit_of


class Parsers(ModelRules):
    learner = "annotate.articles.learning"
    model_kind = "parser"

    @property
    def recipes(self) -> Sequence[str]:
        return ("fast",) if is_segmented(self.kind.options) else RECIPES

    def starter(self) -> Path:
        of_paragraphs, of_clauses, _ = self.all_starters()
        return of_clauses if is_segmented(self.kind.options) else of_paragraphs

    def other_starters(self) -> Mapping[str, Starter]:
        title = tr("BD-PN as published, with two pointer networks, for paragraphs")
        paper = Starter(self.all_starters()[2], title, {"unit": "paragraph"})
        return {} if is_segmented(self.kind.options) else {"paper": paper}

    def all_starters(self) -> list[Path]:
        return [
            environment.folder("WENMAI_STARTER_PARSER", STARTER_PARSER),
            environment.folder("WENMAI_STARTER_CLAUSE_PARSER", STARTER_CLAUSE_PARSER),
            environment.folder("WENMAI_STARTER_PAPER_PARSER", STARTER_PAPER_PARSER),
        ]

    def load(self, model: Path) -> Predictor:
        from annotate.articles.predictor import TreePredictor

        return TreePredictor(model, self.kind.scheme, unit_of(self.kind.options))
