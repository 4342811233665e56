import os
from typing import Any

from celery.signals import worker_shutting_down

from annotate.config.celery import app
from annotate.jobs import runner
from annotate.jobs.heartbeat import worker_name
from annotate.jobs.services import TASK


@app.task(name=TASK)
def run_job(job_id: int) -> None:
    runner.run_job(job_id, worker=worker_name(os.getpid()))


@worker_shutting_down.connect
def hand_back_job(**_: Any) -> None:
    """Celery would wait for the task to end, which for training can be long."""
    runner.shutting_down.set()
