"""A pytest plugin: which tests CI repeats on PostgreSQL, and which start first."""

import pytest

from tests.support.texts import needs_mcdtb

# Their time goes on models and trees. The lab's tests take them through PostgreSQL.
ONCE = ("articles", "judgments", "learning")


def database_matters(item):
    marker = item.get_closest_marker("django_db")
    if not marker or item.get_closest_marker("server") or needs_mcdtb.mark in item.own_markers:
        return False
    is_about_rows = marker.kwargs.get("transaction") or item.path.stem == "test_text_changes"
    return is_about_rows or item.path.parent.name not in ONCE


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    for item in filter(database_matters, items):
        item.add_marker("twice")
    yield
    if hasattr(config, "workerinput"):  # the short tests come last, so that workers end together
        items.sort(key=lambda item: not item.get_closest_marker("server"))


def pytest_make_parametrize_id(val, argname):
    """Every worker must find the same names, and a zip's bytes hold the time."""
    return argname if isinstance(val, bytes) else None
