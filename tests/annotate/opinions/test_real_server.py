"""The protocol, against `transformers serve` and a model that is far too small for the task."""

import json
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from annotate.config import environment
from tests.support.texts import PARAGRAPHS

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def served(settings, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    program = Path(sys.executable).with_name("transformers")
    flags = ["--host", "127.0.0.1", "--port", str(port), "--dtype", "float32"]
    with subprocess.Popen([program, "serve", MODEL, *flags]) as server:
        try:
            while not is_listening(port):
                assert server.poll() is None
                time.sleep(0.2)
            given = {"URL": f"http://127.0.0.1:{port}/v1", "MODEL": MODEL, "MAX_TOKENS": "8"}
            for name, value in given.items():
                monkeypatch.setenv(f"WENMAI_LLM_{name}", value)
            settings.LANGUAGE_MODEL = environment.language_model()
            yield
        finally:
            server.terminate()


@pytest.mark.server
def test_it_is_asked_twice_and_its_answer_is_dropped(
    served, wenmai, tmp_path, tiny_tagger_model, capsys
):
    (tmp_path / "句.txt").write_text(PARAGRAPHS[3])
    line = wenmai(
        "heads", tmp_path / "句.txt", "--sentences", "--llm", "--model", tiny_tagger_model
    )
    assert json.loads(line)["opinions"] == []
    said = capsys.readouterr().err
    assert "An answer was dropped. The answer was cut off" in said
    assert int(said.partition("Tokens used: ")[2].strip(".\n").replace(",", "")) > 500
    assert len(list((tmp_path / "storage/answers/commands").rglob("*.json"))) == 2
