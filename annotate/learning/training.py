"""What training asks of any kind's model."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any, Protocol, TypeVar

from annotate.learning.refusals import no_such_setting
from annotate.learning.storage import EncodingCache
from annotate.messages import tr
from annotate.projects.documents import Document
from inference.discourse.trees.segments import Unit
from inference.discourse.trees.tree import Example as ArticleExample
from inference.errors import WenmaiError
from inference.folders.header import has_encoder
from inference.predicate.units import Example as SentenceExample
from inference.progress import Progress
from inference.schemes import Scheme
from inference.training.checkpoints import Store
from inference.training.run import Run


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
    model_labelled: Sequence[Document] = ()  # learned from first
    structures: Sequence[Document] = ()  # trees of any scheme and unit, whose shape is learned
    device: str | None = None
    checkpoints: Store | None = None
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
        if not all(map(self.scheme.current, model.scheme.names)):  # by today's names or former ones
            self.scheme.require_match(model.scheme, tr("The model {name}", name=self.model))
        return model

    def configure(self, recipes: Mapping[str, type[Config]], inherited: Any) -> Config:
        """`inherited` holds the settings of `model`."""
        recipe = self.recipe or (inherited.recipe if inherited else "fast")
        known = {field.name for field in fields(recipes[recipe])}  # type: ignore[arg-type]
        for name in sorted(self.changes.keys() - known):
            raise no_such_setting(recipe, name)
        if not inherited:
            return recipes[recipe](**self.changes)
        self.check_recipe(inherited.recipe)
        config = replace(inherited, **self.changes)
        keeps_it = has_encoder(recipe, asdict(config)) and "encoder" not in self.changes
        if has_encoder(recipe, asdict(inherited)) and not keeps_it:
            raise WenmaiError(
                tr("{model} has its own fine-tuned encoder, and takes no other.", model=self.model)
            )
        return config  # type: ignore[no-any-return]

    def check_recipe(self, recipe: str) -> None:
        if self.recipe not in (None, recipe):
            raise WenmaiError(
                tr(
                    "{model} is of the {trained} recipe, not {recipe}.",
                    model=self.model,
                    trained=recipe,
                    recipe=self.recipe,
                )
            )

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
