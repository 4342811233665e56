"""The taggers that judgments are pre-annotated with. Only `load` imports torch."""

from collections.abc import Mapping
from pathlib import Path

from annotate.config import environment
from annotate.messages import tr
from annotate.projects.rules import (
    ModelRules,
    Predictor,
    Starter,
)
from inference import STARTER_GENERAL_TAGGER, STARTER_TAGGER


class Taggers(ModelRules):
    learner = "annotate.judgments.learning"
    model_kind = "tagger"

    def starter(self) -> Path:
        return environment.folder("WENMAI_STARTER_TAGGER", STARTER_TAGGER)

    def other_starters(self) -> Mapping[str, Starter]:
        folder = environment.folder("WENMAI_STARTER_GENERAL_TAGGER", STARTER_GENERAL_TAGGER)
        if not folder.is_dir():
            return {}
        title = tr("General text, with one head a sentence")
        return {"general": Starter(folder, title, {"split_units": False})}

    def load(self, model: Path) -> Predictor:
        from annotate.judgments.predictor import HeadPredictor

        splits = bool(self.kind.options["split_units"])
        return HeadPredictor(model, self.kind.scheme, split_units=splits)
