"""The peak memory of `wenmai heads --out`, on one file of 1,000 judgments and on one of 10,000.

Usage: python -m benchmarks.streaming [MODEL]

The judgments are fictional. Each has a sentence of facts, and a field of 2,000 characters.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

COUNTS = 1_000, 10_000
REASONS = "本院认为，被告人的行为已构成盗窃罪，依法应予惩处。" * 80


def record(number: int) -> dict[str, object]:
    text = f"经审理查明：被告人王某盗窃手机{number}部。\n本院认为，其行为已构成盗窃罪。"
    return {"id": number, "text": text, "reasons": REASONS}


def measure(count: int, folder: Path, flags: list[str]) -> str:
    source, out = folder / f"{count}.jsonl", folder / f"{count}-heads.jsonl"
    with source.open("w", encoding="utf-8") as file:
        for number in range(count):
            print(json.dumps(record(number), ensure_ascii=False), file=file)
    command = [sys.executable, "-m", "annotate", "heads", str(source), "--out", str(out), *flags]
    process = subprocess.Popen(command, env=os.environ | {"WENMAI_HOME": str(folder / "home")})
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    with out.open("rb") as file:
        lines = sum(1 for _ in file)
    return (
        f"{count:,} judgments, {source.stat().st_size / 2**20:.0f} MB: {lines:,} lines, "
        f"{usage.ru_maxrss / 2**10:.0f} MB at most, {usage.ru_utime + usage.ru_stime:.0f} s of CPU"
    )


def main(model: str | None = None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for count in COUNTS:
            print(measure(count, Path(folder), ["--model", model] if model else []), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
