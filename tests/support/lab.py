"""The services of docker/compose.yaml, by their own commands, each as if on its own machine."""

import os
import re
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2
import yaml

from tests.support import trapped
from tests.support.installation import WENMAI, Server, wait_for

DOCKER = Path(__file__).parents[2] / "docker"
SERVICES = yaml.safe_load((DOCKER / "compose.yaml").read_text())["services"]
OURS = [name for name, service in SERVICES.items() if "build" in service]


def run_together(wenmai, commands):
    """All in one process, which takes longer to start than they do to run."""
    script = "from django.core.management import call_command\n"
    wenmai("shell", "--no-imports", "-c", f"{script}for c in {commands!a}: call_command(*c)")


class Lab(Server):
    def __init__(self, folder, **settings):
        self.folder, self.processes = folder, {}
        self.settings = {"WENMAI_STORAGE": str(folder / "storage"), **settings}
        (folder / "traps").mkdir(parents=True)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for name in list(self.processes):
            self.kill(name)

    def start_all(self):
        self.start("web")
        self.password = re.search(r"Password: (\S+)", self.log("web")).group(1)
        for name in OURS[1:]:
            self.start(name)
        self.log_in()
        wait_for(lambda: len(self.api.get("system/").json()["workers"]) == len(OURS) - 1)

    def start(self, name):
        args, folder, before = SERVICES[name]["command"], self.folder / name, self.log(name)
        if args[0] == "worker":
            job = (args, self.env(name), folder, self.folder / "traps")
            self.processes[name] = trapped.forking.Process(target=trapped.run, args=job)
            self.processes[name].start()
            return
        if name == "web":
            args = [*args, "--host", "127.0.0.1", "--port", str(self.port)]
        env = self.env(name)
        with (folder / "log").open("a") as log:
            self.processes[name] = subprocess.Popen(
                [WENMAI, *args], env=env, cwd=folder, stdout=log, stderr=log, process_group=0
            )
        if name == "web":
            wait_for(lambda: "Ctrl-C" in self.log(name)[len(before) :] or self.has_ended(name))
            assert not self.has_ended(name), self.log(name)

    def env(self, name):
        """It has a home and temporary files of its own."""
        (own := self.folder / name).mkdir(exist_ok=True)
        apart = {"WENMAI_HOME": str(own / "home"), "TMPDIR": str(own)}
        return os.environ | {"DATABASE_URL": "", "CELERY_BROKER_URL": ""} | apart | self.settings

    def run(self, *args, **settings):
        """A command on the web server's machine. Returns its standard output."""
        command, env = [WENMAI, *map(str, args)], self.env("web") | settings
        return subprocess.check_output(command, env=env, text=True)

    def client(self, token):
        headers = {"Authorization": f"Bearer {token}"}
        return httpx2.Client(
            base_url=f"{self.url}api/", headers=headers, trust_env=False, timeout=60
        )

    def has_ended(self, name):
        process = self.processes[name]
        return process.poll() is not None if hasattr(process, "poll") else not process.is_alive()

    def kill(self, name):
        """SIGKILL, for the web server's children too."""
        process = self.processes[name]
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL) if hasattr(process, "poll") else process.kill()
        wait_for(lambda: self.has_ended(name))
        del self.processes[name]

    def restart(self, name):
        self.kill(name)
        self.start(name)

    def log(self, name):
        path = self.folder / name / "log"
        return path.read_text(encoding="utf-8") if path.exists() else ""

    @contextmanager
    def trap(self, stage):
        """Gives a function that waits until a job is held in the middle of this stage."""
        trap, reached = self.folder / "traps" / stage, self.folder / "traps" / f"{stage}.reached"
        reached.unlink(missing_ok=True)
        trap.touch()
        try:
            yield lambda: wait_for(reached.exists)
        finally:
            trap.unlink()
