"""What every kind of scoring needs in order to be stored as safetensors."""

import json
from typing import Any

import numpy as np
from numpy.typing import NDArray

from inference.schemes import MCDTB, Scheme

Arrays = dict[str, NDArray[Any]]

RANKED = 3  # relations kept per candidate


def pack_scheme(scheme: Scheme) -> NDArray[np.uint8]:
    return np.frombuffer(json.dumps(scheme.to_rules(), separators=(",", ":")).encode(), np.uint8)


def unpack_scheme(rules: NDArray[np.uint8] | None) -> Scheme:
    """A scoring that names none is from before they were recorded, and is of MCDTB's."""
    return MCDTB if rules is None else Scheme.from_dict(json.loads(rules.tobytes()))
