"""The tiny models and a migrated database, which are made once and kept in pytest's cache."""

import fcntl
import gc
import hashlib
import os
import shutil
import subprocess
from importlib import import_module, metadata
from pathlib import Path

import pytest
from django.conf import settings as django_settings
from hypothesis import settings

from inference import load_parser, load_tagger
from tests.support import events
from tests.support.installation import DATABASE_URL, WENMAI, Installation

ROOT = Path(__file__).parents[1]
# A kept folder is made again when one of its sources changes.
ENCODER = "tests/support/tiny.py", "tests/support/texts.py", "tests/support/judgments.py"
MODEL = *ENCODER, "inference/folders/*.py", "inference/schemes/*.json"
TAGGER = *MODEL, "inference/predicate/*.py"
PARSER = (
    *MODEL,
    "tests/support/clauses.py",
    "inference/discourse/config.py",
    "inference/discourse/pointers/*.py",
    "inference/discourse/spans/*.py",
)
MIGRATIONS = "annotate/**/migrations/*.py", "annotate/config/settings.py"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.register_profile("thorough", settings.get_profile("seeded"), max_examples=1000)
settings.load_profile("seeded")

# With torch imported, a full collection takes a third of a second.
gc.set_threshold(20_000, 10, 50)


def pytest_itemcollected(item):
    """Tests of locks and of migrations are those that need real transactions."""
    database = item.get_closest_marker("django_db")
    if not database or any(map(item.get_closest_marker, ("server", "sqlite"))):
        return
    if database.kwargs.get("transaction") or item.path.parent.name == "search":
        item.add_marker("twice")


def pytest_make_parametrize_id(val, argname):
    """Every worker must find the same names, and a zip's bytes hold the time."""
    return argname if isinstance(val, bytes) else None


def tiny():
    """It imports torch, which takes seconds, and which most tests do without."""
    return import_module("tests.support.tiny")


@pytest.fixture(scope="session")
def kept(pytestconfig):
    """Gives the folder of a name. The first process that asks for it fills it."""
    versions = [metadata.version(name).encode() for name in ("django", "torch", "transformers")]
    cache = pytestconfig.cache.mkdir("kept").resolve()

    def folder(name, sources, fill):
        files = [path.read_bytes() for pattern in sources for path in sorted(ROOT.glob(pattern))]
        name += f"-{hashlib.sha256(b''.join([*versions, *files])).hexdigest()[:12]}"
        with (cache / f"{name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (cache / name).exists():
                shutil.rmtree(draft := cache / f"{name}.draft", ignore_errors=True)
                draft.mkdir()
                fill(draft)
                draft.rename(cache / name)
        return cache / name

    return folder


@pytest.fixture(scope="session")
def migrated(kept):
    """An empty SQLite database. Copying it takes no time, and migrating takes seconds."""

    def migrate(home):
        own = {"WENMAI_HOME": str(home), "DATABASE_URL": ""}
        subprocess.run([WENMAI, "migrate", "--verbosity=0"], env=os.environ | own, check=True)

    return kept("database", MIGRATIONS, migrate) / "wenmai.sqlite3"


@pytest.fixture(scope="session")
def django_db_keepdb(request, django_db_modify_db_settings):
    """pytest-django finds SQLite's test database already there."""
    if not DATABASE_URL:
        name = django_settings.DATABASES["default"]["TEST"]["NAME"]
        shutil.copy(request.getfixturevalue("migrated"), name)
    return not DATABASE_URL


@pytest.fixture(scope="session")
def new_installation(migrated):
    """Makes an `Installation` that need not migrate."""

    def new(folder, **settings):
        (folder / "home").mkdir(mode=0o700)
        shutil.copy(migrated, folder / "home")
        return Installation(folder, **settings)

    return new


@pytest.fixture(scope="session")
def tiny_starters(tiny_model, tiny_paper_model, tiny_clause_model, tiny_tagger_model):
    """The settings with which new projects begin with the tiny models."""
    return {
        "WENMAI_STARTER_PARSER": str(tiny_model),
        "WENMAI_STARTER_PAPER_PARSER": str(tiny_paper_model),
        "WENMAI_STARTER_CLAUSE_PARSER": str(tiny_clause_model),
        "WENMAI_STARTER_TAGGER": str(tiny_tagger_model),
    }


@pytest.fixture(scope="session")
def tiny_encoder(kept):
    return kept("encoder", ENCODER, lambda folder: tiny().save_encoder(folder))


@pytest.fixture(scope="session")
def tiny_parser(tiny_model):
    return load_parser(tiny_model)


@pytest.fixture(scope="session")
def tiny_model(kept, tiny_encoder):
    return kept("parser", PARSER, lambda folder: tiny().save_parser(tiny_encoder, folder))


@pytest.fixture(scope="session")
def tiny_news_model(kept, tiny_encoder):
    return kept("news", PARSER, lambda folder: tiny().save_news_parser(tiny_encoder, folder))


@pytest.fixture(scope="session")
def tiny_paper_model(kept, tiny_encoder):
    return kept("paper", PARSER, lambda folder: tiny().save_paper_parser(tiny_encoder, folder))


@pytest.fixture(scope="session")
def tiny_clause_model(kept, tiny_encoder):
    return kept("clauses", PARSER, lambda folder: tiny().save_clause_parser(tiny_encoder, folder))


@pytest.fixture(scope="session")
def tiny_tagger(tiny_tagger_model):
    return load_tagger(tiny_tagger_model)


@pytest.fixture(scope="session")
def tiny_tagger_model(kept, tiny_encoder):
    return kept("tagger", TAGGER, lambda folder: tiny().tagger(tiny_encoder).save(folder))


@pytest.fixture(scope="session")
def tiny_argument_model(kept, tiny_tagger_model):
    """The tiny tagger's heads, and arguments too."""
    sources = *TAGGER, "inference/predicate/arguments/*.py", "tests/support/events.py"
    return kept("arguments", sources, lambda folder: events.save_tagger(tiny_tagger_model, folder))
