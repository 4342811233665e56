"""A PostgreSQL and a Redis of a test's own, which listen on Unix sockets only."""

import os
import shutil
import subprocess
import tempfile
import uuid
from contextlib import closing, suppress
from pathlib import Path

import psycopg2
import redis

from tests.support.installation import wait_for

DEBIAN = os.pathsep.join(map(str, Path("/usr/lib/postgresql").glob("*/bin")))
PG_CTL = shutil.which("pg_ctl") or shutil.which("pg_ctl", path=DEBIAN)
ARE_INSTALLED = bool(PG_CTL and shutil.which("redis-server"))


class Postgres:
    def __init__(self, *, is_durable=False):
        self.folder = Path(tempfile.mkdtemp(prefix="wenmai-pg-"))
        self._user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        self._options = f"-k {self.folder} -c listen_addresses= -c fsync={is_durable}"

    def __enter__(self):
        if self._user:
            shutil.chown(self.folder, self._user)
        self._control("init", "-o", "-U postgres --auth=trust --no-sync -E UTF8 --locale=C.UTF-8")
        self.start()
        return self

    def __exit__(self, *_):
        with suppress(subprocess.CalledProcessError):
            self.crash()
        shutil.rmtree(self.folder)

    def start(self):
        self._control("start", "-l", "log", "-o", self._options)

    def crash(self):
        self._control("stop", "-m", "immediate")

    def new_database(self):
        name = f"wenmai_{uuid.uuid4().hex}"
        with closing(psycopg2.connect(host=self.folder, user="postgres")) as connection:
            connection.autocommit = True
            connection.cursor().execute(f"CREATE DATABASE {name}")
        return f"postgres://postgres@/{name}?host={self.folder}"

    def _control(self, *args):
        command = [PG_CTL, "-D", "data", "--silent", *args]
        subprocess.run(command, cwd=self.folder, user=self._user, check=True)


class Redis:
    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="wenmai-redis-"))
        self.url = f"redis+socket://{self.folder}/socket"
        self.client = redis.Redis(unix_socket_path=f"{self.folder}/socket", retry=None)
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)

    def start(self):
        """Empty, since it saves nothing."""
        options = ["--port", "0", "--unixsocket", f"{self.folder}/socket", "--save", ""]
        self._process = subprocess.Popen(
            ["redis-server", *options], cwd=self.folder, stdout=subprocess.DEVNULL
        )
        wait_for(self._answers)

    def crash(self):
        self._process.kill()
        self._process.wait()

    def _answers(self):
        with suppress(redis.ConnectionError):
            return self.client.ping()
