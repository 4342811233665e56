import pytest

from annotate.corpus.models import Item

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("key", ["法院", "2031", 'a"b.c[0]', "%s __x", "𠮷"])
def test_any_key_is_listed_with_its_values_as_text(key, project, add_items, annotator):
    values = ["甲", "甲", 7, "7", "7", True, None, "撤下的"]
    for item, value in zip(add_items(9), values, strict=False):
        changes = {"metadata": {key: value}, "is_withdrawn": value == "撤下的"}
        Item.objects.filter(pk=item.pk).update(**changes)
    found = annotator.get(f"/api/projects/{project.pk}/metadata/", {"key": key}).json()
    assert found["keys"] == [{"name": key, "items": 7}]
    assert [tuple(row.values()) for row in found["values"]] == [("7", 3), ("甲", 2), ("true", 1)]
