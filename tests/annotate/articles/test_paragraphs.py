import pytest

from tests.support.api import finish, run_jobs, save, upload, work
from tests.support.texts import PARAGRAPHS, PLAIN

pytestmark = pytest.mark.django_db

FIRST_SENTENCE = PARAGRAPHS[0].index("。") + 1


def divide(client, item, starts, edition=0):
    body = {"edition": edition, "starts": starts}
    return client.put(f"/api/items/{item.pk}/paragraphs/", body, format="json")


def test_new_paragraphs_keep_the_text_and_are_parsed_again(project, item, admin):
    run_jobs()
    assert divide(admin, item, [0, FIRST_SENTENCE]).status_code == 204
    assert work(admin, item)["prediction"] is None
    run_jobs()
    opened, text = work(admin, item), "".join(PARAGRAPHS)
    assert opened["content"]["paragraphs"] == [text[:FIRST_SENTENCE], text[FIRST_SENTENCE:]]
    assert [node["children"] for node in opened["labels"]["nodes"]] == [[[1, 1], [2, 2]]]
    again = finish(admin, upload(admin, project, {"a.txt": PLAIN}))
    assert again["report"]["counts"] == {"duplicate": 1}


def test_not_once_anyone_has_started(item, admin, annotator):
    assert [work(one, item)["can_edit_content"] for one in (admin, annotator)] == [True, False]
    save(annotator, item)
    assert not work(admin, item)["can_edit_content"]
    assert divide(admin, item, [0]).status_code == 409


def test_work_on_the_old_paragraphs_is_not_saved_onto_the_new(item, admin, annotator):
    divide(admin, item, [0, 1, 2, 3, 4])
    assert save(annotator, item, edition=0).status_code == 409
    assert divide(admin, item, [0]).status_code == 409
    assert save(annotator, item, edition=1).status_code == 201


@pytest.mark.parametrize("starts", [[], [1], [0, 5, 5], [0, 9, 5], [0, 9999], [0, -3]])
def test_bad_places_are_refused(item, admin, starts):
    assert divide(admin, item, starts).status_code == 400
