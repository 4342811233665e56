import os
import signal
import socket
from urllib.parse import urlsplit

import pytest
from django.core.management import CommandError

from tests.support.installation import is_running, wait_for

pytestmark = pytest.mark.server

DEMO = 1


@pytest.fixture
def installation(tmp_path, new_installation):
    with new_installation(tmp_path) as installation:
        installation.start()
        yield installation


def test_it_sets_up_once_and_each_signal_stops_every_process(installation):
    assert installation.url.startswith("http://127.0.0.1:")
    assert installation.latest_job(DEMO, "predict", "succeeded")["done"] == 4
    assert installation.latest_job(DEMO + 1, "predict", "succeeded")["done"] == 2
    assert installation.latest_job(DEMO + 2, "predict", "succeeded")["done"] == 3
    assert (installation.folder / "home" / "secret-key").stat().st_mode & 0o077 == 0

    assert installation.stop(signal.SIGINT) == []
    assert "Traceback" not in installation.log
    installation.start()
    assert "Password" not in installation.log
    assert {p["counts"]["predicted"] for p in installation.api.get("projects/").json()} == {4, 2, 3}
    assert installation.stop(signal.SIGTERM) == []
    assert installation.process.returncode == 0


def test_children_end_with_a_killed_supervisor_even_one_that_hangs(installation):
    children = installation.process.children(recursive=True)
    installation.worker("train").suspend()
    try:
        installation.process.kill()
        installation.process.communicate()
        wait_for(lambda: not any(map(is_running, children)), seconds=60)
        socket.create_server(("127.0.0.1", urlsplit(installation.url).port)).close()
    finally:
        for child in filter(is_running, children):
            child.kill()


def test_a_worker_that_cannot_use_its_device_stops_everything_with_the_reason(
    tmp_path, new_installation
):
    with new_installation(tmp_path, WENMAI_DEVICE="cuda:99") as installation:
        installation.launch()
        assert installation.process.wait(120) == os.EX_CONFIG
        assert "“cuda:99” cannot be used" in installation.log
        assert "Traceback" not in installation.log


def test_a_port_in_use_is_explained(wenmai):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(CommandError, match="Choose another with --port"):
            wenmai("start", "--port", port)
