"""docker/compose.yaml's commands, on machines that share a database, a broker and a bucket."""

import io
import json
import os
import shutil
import socket
import subprocess
import sys
import zipfile

import boto3
import httpx2
import pytest
from moto.server import ThreadedMotoServer

from tests.support.installation import WENMAI, wait_for
from tests.support.lab import DOCKER, OURS, SERVICES, Lab
from tests.support.texts import as_record, two_subjects

pytestmark = pytest.mark.server

DEMO = 1


@pytest.fixture(scope="module")
def bucket():
    """The settings of an S3 server of the test's own."""
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    url = "http://{}:{}".format(*server.get_host_and_port())
    keys = {"aws_access_key_id": "fictional", "aws_secret_access_key": "fictional"}
    boto3.client("s3", "us-east-1", endpoint_url=url, **keys).create_bucket(Bucket="corpora")
    yield {name.upper(): value for name, value in keys.items()} | {
        "WENMAI_STORAGE": "s3://corpora/wenmai",
        "AWS_ENDPOINT_URL": url,
        "NO_PROXY": "127.0.0.1",
    }
    server.stop()


@pytest.fixture(scope="module")
def lab(tmp_path_factory, shared, bucket):
    with Lab(tmp_path_factory.mktemp("lab"), **shared, **bucket) as lab:
        lab.start_all()
        yield lab
        print(*map(lab.log, OURS))


def test_one_worker_predicts_with_what_another_trained(lab, tmp_path):
    lines = "\n".join(json.dumps(as_record(two_subjects(seed))) for seed in range(12))
    api, files = lab.api, {"files": ("a.jsonl", lines)}
    api.post(f"projects/{DEMO}/imports/", files=files, data={"gold": True})
    lab.latest_job(DEMO, "import", "succeeded")
    api.post(f"projects/{DEMO}/trainings/")
    lab.latest_job(DEMO, "train", "succeeded")
    [trained] = [m for m in api.get(f"projects/{DEMO}/models/").json() if m["number"] == 2]
    api.post(f"models/{trained['id']}/activate/")
    wait_for(lambda: (api.get("items/1/").json()["prediction"] or {}).get("model_version") == 2)

    api.post(f"projects/{DEMO}/exports/", json={"format": "mcdtb"})
    job = lab.latest_job(DEMO, "export", "succeeded")
    for path, count in ((f"jobs/{job['id']}", 14), (f"models/{trained['id']}", 2)):
        assert (
            len(zipfile.ZipFile(io.BytesIO(api.get(f"{path}/download/").content)).filelist) == count
        )
    assert [path.name for path in lab.folder.glob("*/home/*")] == ["secret-key"]

    lab.run("backup", tmp_path / "all.zip")
    stored = [name.split("/")[:2] for name in zipfile.ZipFile(tmp_path / "all.zip").namelist()]
    assert {name[1] for name in stored if name[0] == "files"} == {"models", "releases", "uploads"}


def test_the_health_checks_pass_and_ask_no_proxy(lab):
    _, _, *probe = SERVICES["web"]["healthcheck"]["test"]
    code = probe[1].replace("8000", str(lab.port))
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        proxy = "http://{}:{}".format(*refusing.getsockname())
        env = dict.fromkeys(("HTTP_PROXY", "http_proxy", "ALL_PROXY"), proxy)
        subprocess.run([sys.executable, probe[0], code], env=env, check=True)
    assert lab.run(*SERVICES["scheduler"]["healthcheck"]["test"][2:]) == ""


@pytest.mark.parametrize(
    ("setting", "value", "explanation"),
    [
        ("WENMAI_STORAGE", "s3://corpora/other", "lacks the models that the database names"),
        ("WENMAI_STORAGE", "s3://absent", "NoSuchBucket"),
        ("DATABASE_URL", "", "Start `wenmai web` first"),
        ("DATABASE_URL", "postgres://a:hunter2@/b?host=/absent", "Check DATABASE_URL"),
    ],
)
def test_a_worker_explains_a_wrong_setting(lab, setting, value, explanation):
    env = lab.env("newcomer") | {setting: value}
    ended = subprocess.run([WENMAI, "worker"], env=env, capture_output=True, text=True, timeout=120)
    shutil.rmtree(lab.folder / "newcomer")
    assert ended.returncode
    assert explanation in ended.stderr
    assert not any(word in ended.stderr for word in ("Traceback", "hunter2"))


def test_behind_tls(lab, tmp_path):
    with Lab(tmp_path, **lab.settings, WENMAI_URL="https://wenmai.example.org") as public:
        report = public.run("check", "--deploy", "--fail-level", "WARNING")
        assert "no issues (0 silenced)" in report
        public.start("web")
        host = {"Host": "wenmai.example.org"}
        plain = httpx2.Client(base_url=public.url, headers=host, trust_env=False, timeout=60)
        assert (
            plain.get("projects/1").headers["Location"] == "https://wenmai.example.org/projects/1"
        )
        assert plain.get("healthz").status_code == 200

        def log_in(address, password):
            # The client wrote the first address, and the proxy added the second.
            sent = {"X-Forwarded-Proto": "https", "X-Forwarded-For": f"192.0.2.9, {address}"}
            body = {"username": "admin", "password": password}
            return plain.post("api/session/", json=body, headers=sent)

        assert [log_in("192.0.2.1", "wrong").status_code for _ in range(11)][-2:] == [400, 429]
        answer = log_in("192.0.2.2", lab.password)
        assert answer.status_code == 200
        assert "max-age" in answer.headers["Strict-Transport-Security"]
        assert all("Secure" in cookie for cookie in answer.headers.get_list("Set-Cookie"))


@pytest.mark.skipif(not shutil.which("docker-compose"), reason="docker-compose is not installed")
def test_compose_accepts_the_files():
    names = ("compose.yaml", "compose.nvidia.yaml", "compose.remote.yaml")
    command = ["docker-compose", *(f"--file={DOCKER / name}" for name in names), "config"]
    env = {"POSTGRES_PASSWORD": "a", "REDIS_PASSWORD": "b", "WENMAI_PRIVATE_ADDRESS": "192.0.2.1"}
    whole = subprocess.check_output([*command, "--format=json"], env=os.environ | env)
    services = json.loads(whole)["services"]
    assert all("healthcheck" in service for service in services.values())
    on_gpu = [name for name in OURS if services[name]["environment"].get("WENMAI_DEVICE") == "cuda"]
    assert on_gpu == ["predict", "train"]
    assert all("DATABASE_URL" in services[name]["environment"] for name in OURS)
