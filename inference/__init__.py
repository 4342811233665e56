"""Wenmai's models, as a library that needs no server.

Importing this package does not import torch; loading a model does.
"""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from inference.discourse.parser import Parser
    from inference.discourse.trees.segments import Unit
    from inference.predicate.tagger import Tagger

DEFAULT_ENCODER = "google-bert/bert-base-chinese"
ALL_LAYERS = -1  # as a recipe's `tuned_layers`
STARTER_PARSER = Path(__file__).parent / "starter" / "parser"
STARTER_PAPER_PARSER = Path(__file__).parent / "starter" / "paper"
STARTER_CLAUSE_PARSER = Path(__file__).parent / "starter" / "clauses"
STARTER_TAGGER = Path(__file__).parent / "starter" / "tagger"
STARTER_GENERAL_TAGGER = Path(__file__).parent / "starter" / "general"


def load_parser(
    model: str | Path | None = None, *, unit: "Unit | None" = None, device: str | None = None
) -> "Parser":
    """Load the discourse parser from a model folder, by default the starter for the `unit`.

    "paper" names the starter of that recipe, unless there is a folder of that name.
    `unit` is "paragraph", "sentence" or "clause". It defaults to the model's, then to paragraphs.
    `device` is a torch device name. It defaults to WENMAI_DEVICE, then CUDA, then the CPU.
    """
    from inference.discourse.recipes import load

    parser = load(parser_folder(model, unit), device=device)
    return parser.for_unit(unit) if unit else parser


def load_tagger(model: str | Path | None = None, *, device: str | None = None) -> "Tagger":
    """Load the predicate-head tagger from a model folder, by default the starter for judgments.

    "general" names the starter for general text, unless there is a folder of that name.
    """
    from inference.predicate.tagger import Tagger

    return Tagger.load(tagger_folder(model), device=device)


def parser_folder(model: str | Path | None, unit: "Unit | None") -> Path:
    if model == "paper" and not Path(model).exists():
        return STARTER_PAPER_PARSER
    starter = STARTER_CLAUSE_PARSER if unit in ("sentence", "clause") else STARTER_PARSER
    return Path(model or starter)


def tagger_folder(model: str | Path | None) -> Path:
    if model == "general" and not Path(model).exists():
        return STARTER_GENERAL_TAGGER
    return Path(model or STARTER_TAGGER)
