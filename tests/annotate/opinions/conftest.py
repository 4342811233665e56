import pytest

from annotate.config import environment
from tests.support.language_model import KEY, serving


@pytest.fixture
def model(settings, monkeypatch):
    """The stand-in, which the operator has set up. It is asked about one text at a time."""
    with serving() as server:
        for name, value in {"URL": server.url, "MODEL": "虚构-7b", "KEY": KEY}.items():
            monkeypatch.setenv(f"WENMAI_LLM_{name}", value)
        monkeypatch.setenv("WENMAI_LLM_CONCURRENCY", "1")
        settings.LANGUAGE_MODEL = environment.language_model()
        server.host = settings.LANGUAGE_MODEL.host
        yield server
