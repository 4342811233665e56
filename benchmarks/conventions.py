"""What the application's retraining job teaches the starter tagger, on a server of its own.

Usage: python -m benchmarks.conventions DATA_FOLDER

The folder holds ud-roots/ and predicate-heads/. This needs the development requirements.
"""

import json
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from tests.support.installation import Installation

CORRECTIONS = 12  # judgments
HOUR = 3600


def main(data: Path) -> None:
    def lines(name: str) -> list[str]:
        return (data / name).read_text(encoding="utf-8").splitlines()

    dev = lines("predicate-heads/dev.jsonl")
    corrected = list(dict.fromkeys(json.loads(line)["document"] for line in dev))[:CORRECTIONS]
    few = [line for line in dev if json.loads(line)["document"] in corrected]
    rest = [line for line in dev if line not in few]
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)) as server:
        server.start()
        roots = lines("ud-roots/train.jsonl"), lines("ud-roots/dev.jsonl")
        measure(server, "ud-roots", *roots, split_units=False)
        measure(server, f"{CORRECTIONS} judgments", few, rest, split_units=True)


def measure(
    server: Installation,
    name: str,
    taught: Sequence[str],
    tested: Sequence[str],
    *,
    split_units: bool,
) -> None:
    """The tested sentences go in as work to do, and are scored as an annotator would find them."""
    api = server.api
    body = {"name": name, "kind": "judgments", "split_units": split_units}
    project = api.post("projects/", json=body).json()["id"]
    for lines, gold in ((taught, True), (tested, False)):
        files = {"files": (f"{gold}.jsonl", "\n".join(lines))}
        api.post(f"projects/{project}/imports/", files=files, data={"gold": gold})
        server.latest_job(project, "import", "succeeded", HOUR)
    right = {
        line["text"]: {tuple(unit["head"]) for unit in line["units"]}
        for line in map(json.loads, tested)
    }

    def score() -> str:
        server.latest_job(project, "predict", "succeeded", HOUR)
        hits = found = heads = 0
        url = f"projects/{project}/items/?status=predicted"
        while url:
            page = api.get(url).json()
            url = page["next"]
            for work in (api.get(f"items/{row['id']}/").json() for row in page["results"]):
                pairs = zip(work["content"]["sentences"], work["labels"]["sentences"], strict=True)
                for sentence, labels in pairs:
                    shown = {tuple(unit["head"]) for unit in labels["units"]}
                    hits += len(shown & right[sentence["text"]])
                    found, heads = found + len(shown), heads + len(right[sentence["text"]])
        return f"F {200 * hits / (found + heads):.1f} ({hits} right, {found} found, {heads} heads)"

    print(f"{name}, before: {score()}", flush=True)
    began = time.monotonic()
    api.post(f"projects/{project}/trainings/")
    server.latest_job(project, "train", "succeeded", HOUR)
    seconds = time.monotonic() - began
    versions = api.get(f"projects/{project}/models/").json()
    api.post(f"models/{max(version['id'] for version in versions)}/activate/")
    print(f"{name}, after {seconds:.0f} s on {len(taught)} sentences: {score()}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
