import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from annotate.corpus.models import Item
from tests.support.texts import LABELS, RIVAL


def migrate(*targets):
    executor = MigrationExecutor(connection)
    executor.migrate(targets or executor.loader.graph.leaf_nodes())
    return executor.loader.project_state(targets).apps


@pytest.mark.django_db(transaction=True)
def test_work_from_before_teams_is_settled_by_the_same_rule():
    old = migrate(("projects", "0002_uploads_and_judgments"), ("learning", "0003_stored_scoring"))
    project = old.get_model("projects", "Project").objects.create(name="旧", kind="articles")
    users = [old.get_model("accounts", "User").objects.create(username=name) for name in "甲乙"]
    for digest, answers in enumerate([[], [LABELS], [LABELS, LABELS], [LABELS, RIVAL]]):
        item = project.items.create(size=5, content={}, digest=digest)
        for user, labels in zip(users, answers, strict=False):
            annotation = item.annotations.create(author=user)
            item.final = annotation.revisions.create(number=1, labels=labels, submitted=True)
            annotation.latest = annotation.submission = item.final
            annotation.save()
        item.save()
    migrate()
    assert [
        (item.status, item.settled_by, item.assignments.count())
        for item in Item.objects.order_by("pk")
    ] == [
        ("new", "", 0),
        ("finished", "single", 1),
        ("finished", "agreement", 2),
        ("disputed", "", 2),
    ]
