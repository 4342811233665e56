import pytest

from annotate.articles.predictor import TreePredictor
from annotate.corpus.imports import import_files
from annotate.corpus.models import Prediction
from annotate.jobs.runner import run_job
from annotate.learning import predicting
from annotate.learning.models import AwaitedItem
from annotate.projects.services import create_project
from tests.support.api import run_jobs, work
from tests.support.files import in_memory
from tests.support.texts import PLAIN

pytestmark = pytest.mark.django_db


def test_what_someone_waits_for_goes_ahead_of_any_projects_bulk(project, add_items, admin):
    first, second, last = add_items(3)
    other = create_project("另一个", kind="articles")
    other.members.create(user=admin.user, role="annotator")
    list(import_files(other, [in_memory("气象站.txt", PLAIN)], gold=False))
    elsewhere = other.items.get()
    for item in (last, elsewhere, last):
        assert work(admin, item)["prediction"] is None

    run_job(project.jobs.get().pk, worker="test")
    made = [prediction.item for prediction in Prediction.objects.order_by("pk")]
    assert made == [last, elsewhere, first, second]
    assert work(admin, elsewhere)["prediction"]["model_version"] == 1
    assert not AwaitedItem.objects.exists()


def test_items_share_a_batch_and_a_bad_one_fails_alone(project, add_items, monkeypatch):
    sizes, predict = [], TreePredictor.predict

    def fussy(self, contents, **options):
        sizes.append(len(contents))
        if any(content["title"] == "第1篇" for content in contents):
            raise ArithmeticError
        return predict(self, contents, **options)

    monkeypatch.setattr(TreePredictor, "predict", fussy)
    add_items(3)
    run_jobs()
    assert sizes == [3, 1, 1, 1]
    assert project.jobs.get().report["counts"] == {"predicted": 2, "failed": 1}


def test_a_worker_loads_a_model_once(project, add_items, monkeypatch):
    monkeypatch.setattr(predicting, "BATCH_SIZE", 1)
    predicting._load.cache_clear()
    for count in (2, 4):
        add_items(count)
        run_jobs()
    assert (Prediction.objects.count(), predicting._load.cache_info().misses) == (4, 1)
