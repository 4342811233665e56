"""Steps of the tests of model versions."""

import json
from dataclasses import replace

from annotate.config.storage import walk
from annotate.corpus.imports import import_files
from annotate.learning.models import ModelVersion
from tests.support.api import finish, post
from tests.support.files import in_memory
from tests.support.texts import as_record, two_subjects


def tree_lines(seeds, relation="Background", **fields):
    """Fictional articles. The tiny starter calls each root Background."""
    lines = []
    for example in map(two_subjects, seeds):
        root, *rest = example.nodes
        nodes = [replace(root, relation=relation), *rest]
        lines.append(json.dumps(as_record(replace(example, nodes=nodes)) | fields))
    return "\n".join(lines)


def add_trees(project, seeds, relation="Background", **fields):
    lines = tree_lines(seeds, relation, **fields)
    list(import_files(project, [in_memory("树.jsonl", lines)], gold=True))


def twin_lines(seeds, **fields):
    """The same articles, with half-width commas."""
    return tree_lines(seeds, **fields).replace(json.dumps("，")[1:-1], ",")


def add_twins(project, seeds, **fields):
    list(import_files(project, [in_memory("半角.jsonl", twin_lines(seeds, **fields))], gold=True))


def retrain(client, project, **form):
    """The new version's whole record, and its job."""
    job = finish(client, post(client, f"projects/{project.pk}/trainings", **form))
    assert job["status"] == "succeeded", job["error"]
    return client.get(f"/api/models/{project.model_versions.latest('number').pk}/").json(), job


def active(project):
    return project.model_versions.get(is_active=True).number


def orphaned_models():
    """The folders that have files in the storage, and that no version names."""
    stored = {"/".join(name.split("/")[:2]) for name in walk("models")}
    return stored - set(ModelVersion.objects.values_list("folder", flat=True))
