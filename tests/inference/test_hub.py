"""Finding an encoder: in a folder, and through a stand-in for a mirror on loopback."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from inference.encoder.frozen import Encoder
from inference.errors import ModelError

COMMIT = "0" * 40
REPOSITORIES = {
    "whole": ["config.json", "vocab.txt", "model.safetensors"],
    "pickled": ["config.json", "vocab.txt", "pytorch_model.bin"],
    "mute": ["config.json", "model.safetensors"],
}
LOCATE = """
import sys
from inference.encoder.hub import locate
from inference.progress import silent
for name in sys.argv[1:]:
    try:
        print(*sorted(file.name for file in locate(f"team/{name}", silent).iterdir()))
    except ValueError as error:
        print(error)
"""


class Mirror(BaseHTTPRequestHandler):
    """Each file holds its own name. It passes on Xet's headers, but has no such store."""

    def do_GET(self):
        parts = self.path.partition("?")[0].split("/")
        files = next((REPOSITORIES[part] for part in parts if part in REPOSITORIES), [])
        if "tree" in parts:
            listed = [{"type": "file", "path": f, "size": len(f), "oid": etag(f)} for f in files]
            self.answer(200, json.dumps(listed))
        elif parts[1:3] == ["api", "models"]:
            siblings = [{"rfilename": file} for file in files]
            self.answer(200, json.dumps({"id": parts[4], "sha": COMMIT, "siblings": siblings}))
        elif parts[-1] in files:
            route = f"http://127.0.0.1:{self.server.server_port}/xet"
            xet = {"X-Xet-Hash": "0" * 64, "X-Xet-Refresh-Route": route}
            self.answer(200, parts[-1], ETag=etag(parts[-1]), **xet)
        else:
            self.answer(404, "", **{"X-Error-Code": "EntryNotFound"})

    def do_HEAD(self):
        self.do_GET()

    def answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in {
            "Content-Length": len(body),
            "X-Repo-Commit": COMMIT,
            **headers,
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body.encode())


def etag(name):
    return hashlib.sha1(name.encode()).hexdigest()


def test_a_mirror_serves_the_weights_and_what_it_lacks_is_explained(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        env = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
        env |= {"HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}", "HF_HOME": str(tmp_path)}
        try:
            command = [sys.executable, "-c", LOCATE, *REPOSITORIES]
            said = subprocess.check_output(command, env=env, text=True, timeout=120)
        finally:
            server.shutdown()
    whole, pickled, mute = said.splitlines()
    assert whole == "config.json model.safetensors vocab.txt"
    assert "reads no .bin weights" in pickled
    assert "no tokenizer with a vocabulary" in mute


@pytest.mark.parametrize(
    ("name", "new_name", "cause"),
    [
        ("tokenizer.json", "other.json", "no tokenizer with a vocabulary"),
        ("tokenizer.json", "other.model", "no tokenizer with a vocabulary"),
        ("model.safetensors", "pytorch_model.bin", r"reads no \.bin weights"),
    ],
)
def test_a_folder_that_lacks_a_part_is_refused(tiny_encoder, tmp_path, name, new_name, cause):
    folder = shutil.copytree(tiny_encoder, tmp_path / "copy")
    (folder / name).rename(folder / new_name)
    with pytest.raises(ModelError, match=cause):
        Encoder(str(folder), None).load()


def test_the_setting_is_named_only_for_the_encoder_that_it_decides(tmp_path, monkeypatch):
    absent = Encoder(str(tmp_path / "absent"), None)
    with pytest.raises(ModelError, match="there is no folder") as refusal:
        absent.load()
    assert "WENMAI_ENCODER" not in str(refusal.value.message)
    monkeypatch.setenv("WENMAI_ENCODER", absent.source)
    with pytest.raises(ModelError, match=r"there is no folder.*HF_ENDPOINT.*WENMAI_ENCODER"):
        absent.load()
