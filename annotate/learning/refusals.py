"""What can be refused before a run starts. Unlike `training`, this imports no torch."""

from annotate.messages import tr
from annotate.projects.kinds import Kind
from inference.errors import WenmaiError


def require_learner(kind: Kind) -> str:
    if not kind.models.learner:
        name = kind.name
        raise WenmaiError(tr("There is no model for {name}.", name=name))
    return kind.models.learner


def require_recipe(kind: Kind, recipe: str | None) -> None:
    if recipe and recipe not in kind.models.recipes:
        raise WenmaiError(
            tr(
                "These trees cannot be learned by the {recipe} recipe. Use: {known}.",
                recipe=recipe,
                known=", ".join(kind.models.recipes),
            )
        )


def no_such_setting(recipe: str, name: str) -> WenmaiError:
    return WenmaiError(
        tr("This model's {recipe} recipe has no setting {name}.", recipe=recipe, name=name)
    )
