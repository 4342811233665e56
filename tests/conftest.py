"""The tiny models. Their folders stay in pytest's cache until the code that makes them changes."""

import fcntl
import hashlib
from importlib import import_module, metadata
from pathlib import Path

import pytest
from hypothesis import settings

from inference import load_parser

ROOT = Path(__file__).parents[1]
SOURCES = [
    *sorted(ROOT.glob("inference/**/*.py")),
    *sorted(ROOT.glob("inference/schemes/*.json")),
    *(ROOT / f"tests/support/{name}.py" for name in ("tiny", "clauses", "judgments", "texts")),
]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.register_profile("thorough", settings.get_profile("seeded"), max_examples=1000)
settings.load_profile("seeded")


def tiny():
    """It imports torch, which takes seconds, and which most tests do without."""
    return import_module("tests.support.tiny")


@pytest.fixture(scope="session")
def kept(pytestconfig):
    """Gives the folder of a name. The first process that asks for it fills it."""
    versions = [metadata.version(name).encode() for name in ("torch", "transformers")]
    digest = hashlib.sha256(b"".join([*versions, *map(Path.read_bytes, SOURCES)]))
    models = pytestconfig.cache.mkdir(f"models-{digest.hexdigest()[:12]}")

    def folder(name, fill):
        with (models / f"{name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (models / name).exists():
                (draft := models / f"{name}.draft").mkdir(exist_ok=True)
                fill(draft)
                draft.rename(models / name)
        return models / name

    return folder


@pytest.fixture(scope="session")
def tiny_encoder(kept):
    return kept("encoder", lambda folder: tiny().save_encoder(folder))


@pytest.fixture(scope="session")
def tiny_parser(tiny_model):
    return load_parser(tiny_model)


@pytest.fixture(scope="session")
def tiny_model(kept, tiny_encoder):
    return kept("parser", lambda folder: tiny().save_parser(tiny_encoder, folder))


@pytest.fixture(scope="session")
def tiny_paper_model(kept, tiny_encoder):
    return kept("paper", lambda folder: tiny().save_paper_parser(tiny_encoder, folder))


@pytest.fixture(scope="session")
def tiny_clause_model(kept, tiny_encoder):
    return kept("clauses", lambda folder: tiny().save_clause_parser(tiny_encoder, folder))


@pytest.fixture(scope="session")
def tiny_tagger(tiny_encoder):
    return tiny().tagger(tiny_encoder)


@pytest.fixture(scope="session")
def tiny_tagger_model(kept, tiny_encoder):
    return kept("tagger", lambda folder: tiny().tagger(tiny_encoder).save(folder))
