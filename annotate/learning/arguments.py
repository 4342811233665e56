"""The flags by which a command names a recipe and its settings."""

from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from annotate.projects.rules import RECIPES
from inference import ALL_LAYERS

SETTINGS = ("encoder", "epochs", "seed", "tuned_layers", "paragraph_tokens")
MODEL_HELP = "a model folder or its zip, 'starter', 'paper' for trees, or 'general' for heads"


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def layers(text: str) -> int:
    if text != "all" and not text.isdecimal():
        raise ValueError(text)
    return ALL_LAYERS if text == "all" else int(text)


def add_recipe_arguments(parser: CommandParser) -> None:
    parser.add_argument("--recipe", choices=RECIPES, help="default: fast, or as the model")
    parser.add_argument("--encoder", help="a Hugging Face name or a folder")
    parser.add_argument("--epochs", type=positive)
    parser.add_argument("--seed", type=int)
    parser.add_argument(
        "--tuned-layers",
        metavar="N",
        type=layers,
        help="for paper: fine-tune the encoder's top N layers, or 'all', which calls for a GPU",
    )


def changes_from(options: dict[str, Any]) -> dict[str, Any]:
    changes = {key: options[key] for key in SETTINGS if options.get(key) is not None}
    if changes.get("encoder") and Path(changes["encoder"]).is_dir():
        changes["encoder"] = str(Path(changes["encoder"]).resolve())
    return changes
