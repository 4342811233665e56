"""What can be refused before a run starts. Unlike `training`, this imports no torch."""

from annotate.projects.kinds import Kind
from inference.errors import WenmaiError


def require_learner(kind: Kind) -> str:
    if not kind.learner:
        name = kind.name
        raise WenmaiError(f"There is no model for {name}.", f"{name} 没有可训练的模型。")
    return kind.learner


def no_such_setting(recipe: str, name: str) -> WenmaiError:
    return WenmaiError(
        f"This model's {recipe} recipe has no setting {name}.",
        f"该模型的 {recipe} 方案没有 {name} 这项设置。",
    )
