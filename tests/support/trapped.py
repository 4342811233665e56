"""`wenmai worker`, in which a test can stop time or break the model.

It is forked from a process that has imported torch, which saves seconds at each start.
"""

import multiprocessing
import os
import signal
import sys
import time
from pathlib import Path

import django

KILLS, RAISES = "此文使进程退出", "此文使模型出错"  # titles

forking = multiprocessing.get_context("forkserver")
forking.set_forkserver_preload(
    ["annotate.formats.readers", "celery.apps.worker", "inference.discourse.recipes"]
)


def run(args, env, folder, traps):
    """While `traps` holds a file named for a stage, a job that is under way in it waits."""
    log = os.open(folder / "log", os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    for stream in (1, 2):
        os.dup2(log, stream)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env, DJANGO_SETTINGS_MODULE="annotate.config.settings")
    django.setup()
    from annotate.__main__ import main
    from annotate.articles.predictor import TreePredictor
    from annotate.corpus import arrivals
    from annotate.jobs.runner import Run

    arrivals.AT_ONCE = 2  # so that a small import can be caught midway
    report, predict = Run.__call__, TreePredictor.predict

    def report_and_wait(self, stage, done, total, **losses):
        report(self, stage, done, total, **losses)
        while done > 1 and Path(traps, stage).exists():
            Path(traps, f"{stage}.reached").touch()
            time.sleep(0.1)

    def predict_or_fail(self, contents, **options):
        titles = [content["title"] for content in contents]
        if KILLS in titles:
            os.kill(os.getpid(), signal.SIGKILL)
        if RAISES in titles:
            raise KeyError(contents[titles.index(RAISES)]["paragraphs"][0])
        return predict(self, contents, **options)

    Run.__call__, TreePredictor.predict = report_and_wait, predict_or_fail
    sys.argv = ["wenmai", *args]
    main()
