import pytest

from tests.support.api import finish, upload


@pytest.fixture
def gold(project, admin, treebank):
    """Twelve finished articles."""
    finish(admin, upload(admin, project, {"t.jsonl": treebank.read_bytes()}, gold=True))
    return list(project.items.order_by("pk"))
