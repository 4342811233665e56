"""Import finished work, retrain on it, and download a release.

WENMAI_TOKEN=… python one_round.py http://127.0.0.1:8000 PROJECT_ID trees.zip release.zip
"""

import os
import sys
import time
from pathlib import Path
from typing import Any

import requests

server, project, corpus, out = sys.argv[1:]
session = requests.Session()
session.headers["Authorization"] = f"Bearer {os.environ['WENMAI_TOKEN']}"


def call(method: str, path: str, **options: Any) -> requests.Response:
    answer = session.request(method, f"{server.rstrip('/')}/api/{path}/", timeout=600, **options)
    if not answer.ok:
        sys.exit(f"{path}: {answer.status_code} {answer.text}")
    return answer


def run(path: str, **options: Any) -> int:
    """Starts one of the project's jobs, waits for it, and returns its id."""
    job = call("POST", f"projects/{project}/{path}", **options).json()
    while job["status"] in ("queued", "running"):
        time.sleep(1)
        job = call("GET", f"jobs/{job['id']}").json()
    if job["status"] != "succeeded":
        sys.exit(f"{path}: {job['error']['en'] if job['error'] else job['status']}")
    for note in job["report"]["notes"] if job["report"] else []:
        print(f"{note['source']}: {note['message']['en']}")
    print(f"{path}: done")
    return job["id"]


with Path(corpus).open("rb") as file:
    run("imports", files={"files": file}, data={"gold": True})
run("trainings")
release = run("exports", json={"format": "jsonl"})
Path(out).write_bytes(call("GET", f"jobs/{release}/download").content)
