"""Whole pre-annotation of both kinds, beside transformers' fp32 encoder on batches of texts.

Usage: python -m benchmarks.speed ARTICLES SENTENCES.jsonl

It runs the worker's own job on a SQLite database of its own, on the CPU and on CUDA if there is
one. The job's time includes decoding and storing. The plain encoder's is its forward pass alone.
"""

import argparse
import multiprocessing
import os
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import django
import torch
from django.conf import settings
from django.core.management import call_command

from inference import DEFAULT_ENCODER
from inference.encoder.frozen import source_of
from inference.encoder.pretrained import load_pretrained
from inference.progress import silent

REPEATS = 3
BATCH = 8  # texts of like length


def pre_annotate(kind: str, path: Path) -> tuple[float, list[str], int]:
    """The job's seconds, the texts that it read, and the worker's peak memory so far in MB."""
    from annotate.corpus.imports import import_files
    from annotate.formats.files import find_files
    from annotate.jobs.runner import run_job
    from annotate.projects.services import create_project

    shutil.rmtree(settings.MEDIA_ROOT / "encodings", ignore_errors=True)
    project = create_project(str(time.monotonic()), kind=kind)
    list(import_files(project, find_files([path]), gold=False))
    started = time.perf_counter()
    run_job(project.jobs.get().pk, worker="benchmark")
    seconds, texts = time.perf_counter() - started, []
    assert not project.items.filter(prediction=None).exists(), project.jobs.get().error
    for content in project.items.values_list("content", flat=True):
        if kind == "articles":
            texts += [content["title"], *content["paragraphs"]]
        else:
            texts += [sentence["text"] for sentence in content["sentences"]]
    return seconds, texts, peak_memory()


def peak_memory() -> int:
    """In MB. On Linux, getrusage would count the parent's too."""
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) // 1024


def start_worker(home: str, device: str) -> None:
    for name in ("DATABASE_URL", "CELERY_BROKER_URL"):
        os.environ.pop(name, None)
    os.environ.update(
        WENMAI_HOME=home, WENMAI_DEVICE=device, DJANGO_SETTINGS_MODULE="annotate.config.settings"
    )
    django.setup()
    call_command("migrate", verbosity=0)


def plain_encoder(device: str) -> Callable[[Sequence[str]], tuple[float, int]]:
    plain = load_pretrained(source_of(DEFAULT_ENCODER), torch.float32, silent)
    plain.model.to(device)

    @torch.inference_mode()
    def run(texts: Sequence[str]) -> tuple[float, int]:
        started, tokens = time.perf_counter(), 0
        for at in range(0, len(texts), BATCH):
            batch = sorted(texts, key=len)[at : at + BATCH]
            inputs = plain.tokenizer(
                batch, padding=True, truncation=True, max_length=512, return_tensors="pt"
            )
            tokens += int(inputs["attention_mask"].sum())
            plain.model(**inputs.to(device)).last_hidden_state.cpu()
        return time.perf_counter() - started, tokens

    return run


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("articles", type=Path)
    parser.add_argument("judgments", type=Path)
    asked = parser.parse_args()
    for device in ("cpu", "cuda")[: 1 + torch.cuda.is_available()]:
        os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")  # for the worker, as in `wenmai worker`
        plain, spawn = plain_encoder(device), multiprocessing.get_context("spawn")
        with (
            tempfile.TemporaryDirectory() as home,
            ProcessPoolExecutor(1, spawn, start_worker, (home, device)) as worker,
        ):
            for kind in ("articles", "judgments"):
                path = getattr(asked, kind)
                plain(worker.submit(pre_annotate, kind, path).result()[1][:5])  # load and warm up
                ours, theirs = [], []
                for _ in range(REPEATS):  # in turn, so that both meet the same other load
                    seconds, texts, memory = worker.submit(pre_annotate, kind, path).result()
                    slow, tokens = plain(texts)
                    ours.append(tokens / seconds)
                    theirs.append(tokens / slow)
                fast, slow = statistics.median(ours), statistics.median(theirs)
                print(
                    f"{device} {kind}, {tokens} tokens: Wenmai {fast:.0f} a second, plain "
                    f"{slow:.0f}, {fast / slow:.1f} times. The worker's peak: {memory} MB",
                    flush=True,
                )


if __name__ == "__main__":
    main()
