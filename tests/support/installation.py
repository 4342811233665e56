"""A Wenmai of the test's own, run by the real `wenmai` command."""

import os
import re
import signal
import sys
import time
import uuid
from contextlib import closing, suppress
from pathlib import Path

import httpx2
import psutil
import psycopg2
import redis

WENMAI = Path(sys.executable).with_name("wenmai")
DATABASE_URL = os.environ.get("WENMAI_TEST_DATABASE_URL")
BROKER_URL = os.environ.get("WENMAI_TEST_BROKER_URL")
# Redis has databases 0 to 15, and each of pytest-xdist's workers needs its own.
REDIS_DATABASE = 1 + int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")) % 15


def wait_for(condition, seconds=120):
    """The condition's first true value. Asking often would slow down what is waited for."""
    deadline, pause = time.monotonic() + seconds, 0.05
    while not (value := condition()):
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(pause := min(1.2 * pause, 0.4))
    return value


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def on_postgres(statement):
    with closing(psycopg2.connect(DATABASE_URL)) as connection:
        connection.autocommit = True
        connection.cursor().execute(statement)


class Server:
    """It has a `url` and the admin's `password`."""

    def log_in(self):
        self.api = httpx2.Client(base_url=self.url + "api/", timeout=60, trust_env=False)
        session = self.api.post("session/", json={"username": "admin", "password": self.password})
        self.api.headers["X-CSRFToken"] = session.json()["csrf_token"]

    def latest_job(self, project, kind, status, seconds=120):
        """The project's latest job of this kind, once it has this status."""

        def found():
            jobs = self.api.get(f"projects/{project}/jobs/", params={"kind": kind}).json()
            return next((job for job in jobs["results"][:1] if job["status"] == status), None)

        return wait_for(found, seconds)


class Installation(Server):
    def __init__(self, folder, *, command=WENMAI, **settings):
        self.command = command
        self.folder, self.process, self.password = folder, None, None
        own = {"WENMAI_HOME": str(folder / "home"), "WENMAI_DEVICE": "cpu"}
        self.env = os.environ | own | settings
        self.database = f"wenmai_test_{uuid.uuid4().hex}"

    def __enter__(self):
        if DATABASE_URL:
            on_postgres(f"CREATE DATABASE {self.database}")
            self.env["DATABASE_URL"] = f"{DATABASE_URL.rpartition('/')[0]}/{self.database}"
        if BROKER_URL:
            socket = BROKER_URL.partition("://")[2]
            redis.Redis(unix_socket_path=socket, db=REDIS_DATABASE).flushdb()
            self.env["CELERY_BROKER_URL"] = f"{BROKER_URL}?virtual_host={REDIS_DATABASE}"
        return self

    def __exit__(self, *_):
        if self.process and self.process.poll() is None:
            self.stop()
        if DATABASE_URL:
            on_postgres(f"DROP DATABASE {self.database} WITH (FORCE)")
        print(self.log)  # pytest shows it if the test failed

    @property
    def log(self):
        return (self.folder / "log").read_text(encoding="utf-8")

    def launch(self):
        with (self.folder / "log").open("w") as log:
            self.process = psutil.Popen(
                [self.command, "start", "--port", "0"],
                env=self.env,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def start(self):
        self.launch()
        wait_for(lambda: "Ctrl-C" in self.log or self.process.poll() is not None)
        self.url = re.search(r"http://\S+", self.log).group()
        self.password = self.password or re.search(r"Password: (\S+)", self.log).group(1)
        self.log_in()

    def stop(self, number=signal.SIGTERM):
        """Return the processes that outlived it."""
        children = self.process.children(recursive=True)
        self.process.resume()  # a test may have failed with it suspended
        # A terminal sends Ctrl-C to the whole group.
        (os.killpg if number == signal.SIGINT else os.kill)(self.process.pid, number)
        self.process.communicate(timeout=60)
        survivors = [child for child in children if is_running(child)]
        for child in survivors:
            child.kill()
        return survivors

    def kill(self):
        """SIGKILL for all of its processes, so that none can tidy up after another."""
        self.process.suspend()
        processes = [*self.process.children(recursive=True), self.process]
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.communicate(timeout=60)
        wait_for(lambda: not any(map(is_running, processes)))

    def worker(self, queue):
        return next(child for child in self.process.children() if child.cmdline()[-1:] == [queue])
