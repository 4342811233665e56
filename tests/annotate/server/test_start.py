import json
import signal
import socket

import pytest
from django.core.management import CommandError

from tests.support.installation import Installation, wait_for
from tests.support.texts import as_record, two_subjects

pytestmark = pytest.mark.server

DEMO = 1


@pytest.fixture
def installation(tmp_path, tiny_model, tiny_tagger_model):
    models = {
        "WENMAI_STARTER_PARSER": str(tiny_model),
        "WENMAI_STARTER_TAGGER": str(tiny_tagger_model),
    }
    with Installation(tmp_path, **models) as installation:
        installation.start()
        yield installation


def test_it_sets_up_once_and_each_signal_stops_every_process(installation):
    assert installation.url.startswith("http://127.0.0.1:")
    assert installation.latest_job(DEMO, "predict", "succeeded")["done"] == 4
    assert installation.latest_job(DEMO + 1, "predict", "succeeded")["done"] == 2
    assert (installation.folder / "home" / "secret-key").stat().st_mode & 0o077 == 0

    assert installation.stop(signal.SIGINT) == []
    assert "Traceback" not in installation.log
    installation.start()
    assert "Password" not in installation.log
    assert {p["counts"]["predicted"] for p in installation.api.get("projects/").json()} == {4, 2}
    assert installation.stop(signal.SIGTERM) == []
    assert installation.process.returncode == 0


def test_a_job_outlives_a_killed_worker_and_a_restart(installation):
    lines = "\n".join(json.dumps(as_record(two_subjects(seed))) for seed in range(250))
    installation.api.post(
        f"projects/{DEMO}/imports/", files={"files": ("a.jsonl", lines)}, data={"gold": "true"}
    )
    installation.latest_job(DEMO, "import", "succeeded")
    installation.api.post(f"projects/{DEMO}/trainings/")
    installation.latest_job(DEMO, "train", "running")
    installation.worker("train").kill()
    wait_for(lambda: "The train worker ended" in installation.log)

    wait_for(lambda: installation.latest_job(DEMO, "train", "running")["done"])
    assert installation.stop() == []
    installation.start()
    assert installation.latest_job(DEMO, "train", "succeeded")["report"]["counts"]["trained"] == 200
    assert len(installation.api.get(f"projects/{DEMO}/models/").json()) == 2


def test_a_port_in_use_is_explained(wenmai):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(CommandError, match="Choose another with --port"):
            wenmai("start", "--port", port)
