import threading

import pytest

from annotate.jobs import heartbeat
from annotate.server import scheduling

pytestmark = pytest.mark.django_db(transaction=True)


def test_no_error_in_one_chore_stops_the_others_or_the_next_round(monkeypatch, caplog):
    rounds = threading.Semaphore(0)

    def fail(*_):
        raise RuntimeError

    monkeypatch.setattr(heartbeat, "BEAT_EVERY", heartbeat.BEAT_EVERY / 1000)
    monkeypatch.setattr(scheduling, "SECONDS_BETWEEN_TIDYING", 0)
    monkeypatch.setattr(heartbeat, "running_jobs", fail)
    monkeypatch.setattr(scheduling, "sweep", fail)
    monkeypatch.setattr(scheduling.stepwise, "resume", fail)
    monkeypatch.setattr(scheduling.uploads, "clean_up", fail)
    monkeypatch.setattr(scheduling.traces, "clear_late_files", rounds.release)
    with scheduling.scheduling():
        assert all(rounds.acquire(timeout=60) for _ in range(2))
    assert caplog.text.count("A periodic task failed") >= 8
