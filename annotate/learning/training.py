"""What training asks of any kind's model."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, Protocol, TypeVar

from annotate.learning.refusals import no_such_setting
from annotate.learning.storage import EncodingCache
from annotate.messages import tr
from inference.checkpoints import Shelf
from inference.discourse.segments import Unit
from inference.discourse.tree import Example as ArticleExample
from inference.errors import WenmaiError
from inference.predicate.units import Example as SentenceExample
from inference.progress import Progress
from inference.runs import Run
from inference.schemes import Scheme


class HasScheme(Protocol):
    @property
    def scheme(self) -> Scheme: ...


Model = TypeVar("Model", bound=HasScheme)
Config = TypeVar("Config")
Example = TypeVar("Example", ArticleExample, SentenceExample)


@dataclass(frozen=True, kw_only=True)
class TrainingOptions:
    model: str | None  # the one to score, or to train onward from: a folder, or "starter"
    recipe: str | None = None  # by default the model's, or else "fast"
    changes: dict[str, Any]  # to the recipe's settings
    scheme: Scheme  # of the examples' labels
    unit: Unit = "paragraph"  # of the examples' trees, if they have any
    device: str | None = None
    checkpoints: Shelf | None = None
    progress: Progress

    def load(
        self, loader: Callable[..., Model], adapt: Callable[[Model, Scheme], Model] | None = None
    ) -> Model | None:
        """With `adapt`, a model of another scheme is no error: it is a parent for this one."""
        if self.model is None:
            return None
        model = loader(None if self.model == "starter" else self.model, device=self.device)
        if adapt:
            return adapt(model, self.scheme)
        name = self.model
        self.scheme.require_match(model.scheme, tr("The model {name}", name=name))
        return model

    def configure(self, recipes: Mapping[str, type[Config]], inherited: Any) -> Config:
        """`inherited` holds the settings of `model`."""
        recipe = self.recipe or (inherited.recipe if inherited else "fast")
        known = {field.name for field in fields(recipes[recipe])}  # type: ignore[arg-type]
        for name in sorted(self.changes.keys() - known):
            raise no_such_setting(recipe, name)
        if not inherited:
            return recipes[recipe](**self.changes)
        if self.recipe not in (None, inherited.recipe):
            raise WenmaiError(
                tr(
                    "{model} is of the {own} recipe, not {recipe}.",
                    model=self.model,
                    own=inherited.recipe,
                    recipe=self.recipe,
                )
            )
        if inherited.recipe == "paper" and "encoder" in self.changes:
            raise WenmaiError(
                tr("{model} has its own fine-tuned encoder, and takes no other.", model=self.model)
            )
        return replace(inherited, **self.changes)  # type: ignore[no-any-return]

    def run(self, out: Path) -> Run:
        return Run(
            out=out,
            device=self.device,
            cache=EncodingCache(),
            checkpoints=self.checkpoints,
            progress=self.progress,
        )


def distinct(examples: Iterable[Example]) -> list[Example]:
    """Each text once, so that none is on both sides of a fold."""
    if unique := {example.fingerprint: example for example in examples}:
        return list(unique.values())
    raise WenmaiError(
        tr(
            "Found no labels. Name labelled files and their --kind, or a --project with "
            "submissions."
        )
    )


def apart(tests: list[Example], others: list[Example]) -> list[list[Example]]:
    """The parts for `EvaluationPlan.trials`. A text that is in both is not trained on."""
    tested = {example.fingerprint for example in tests}
    return [tests, [example for example in others if example.fingerprint not in tested]]
