"""Drafts arguments in a request, from a prediction's scoring and its model version's weights."""

import logging
from collections.abc import Sequence
from functools import lru_cache

import safetensors.numpy
from django.core.files.storage import default_storage
from safetensors import SafetensorError

from annotate.corpus.models import Prediction
from annotate.learning.knowledge import scheme_in
from inference.errors import ModelError
from inference.folders.header import WEIGHTS_FILE
from inference.predicate.arguments.decoding import ArgumentScores, decode_arguments
from inference.predicate.arguments.drafter import Drafter, Sentence
from inference.predicate.arguments.stored import vectors_in
from inference.predicate.units import Argument, Unit
from inference.schemes import Scheme

logger = logging.getLogger(__name__)


def draft_arguments(
    prediction: Prediction, text: str, units: Sequence[Unit], scheme: Scheme
) -> list[tuple[Argument, ...]] | None:
    """For each unit of one of the prediction's sentences. None if the model cannot say."""
    scores = score_arguments(
        prediction.model_version.folder, prediction.scoring(), text, units, scheme=scheme
    )
    return None if scores is None else list(map(decode_arguments, scores))


def score_arguments(
    folder: str, scoring: bytes | None, text: str, units: Sequence[Unit], *, scheme: Scheme
) -> list[ArgumentScores] | None:
    if not (scoring and folder) or (vectors := vectors_in(scoring, text)) is None:
        return None
    try:
        drafter = _drafter_in(folder)
    except (FileNotFoundError, ModelError, SafetensorError) as error:
        logger.warning("%s is missing or damaged, so no arguments are drafted (%s)", folder, error)
        return None
    return drafter.named_as_in(scheme).score([Sentence(text, units, vectors)])[0]


@lru_cache(maxsize=8)
def _drafter_in(stored: str) -> Drafter:
    """A stored folder never changes."""
    with default_storage.open(f"{stored}/{WEIGHTS_FILE}") as file:
        return Drafter(safetensors.numpy.load(file.read()), scheme_in(stored).role_names)
