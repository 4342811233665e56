import pytest

from annotate.projects.services import configure
from annotate.work.exposures import is_independent
from tests.support.api import post, review, save, send_back, take
from tests.support.corrections import correct, join_step, mask, rewrite, split
from tests.support.searching import place
from tests.support.texts import LABELS, PARAGRAPHS, RIVAL

pytestmark = pytest.mark.django_db


def begin(client, item, text="这里算背景吗？", to=None, **fields):
    fields = {"about": "node", "place": place(2, 3)} | ({"to": to.user.pk} if to else {}) | fields
    return post(client, f"items/{item.pk}/threads", text=text, **fields)


def threads(client, item, **how):
    return client.get(f"/api/items/{item.pk}/threads/", how).json()["threads"]


def unread(client):
    count = client.get("/api/inbox/unread/").json()["unread"]
    assert count == sum(row["is_unread"] for row in client.get("/api/inbox/").json()["results"])
    return count


def quoted(client):
    return [row["comment"] for row in client.get("/api/inbox/").json()["results"]]


def test_the_inbox_quotes_the_latest_comment_and_records_that(item, annotator, reviewer):
    begin(annotator, item)
    assert (quoted(reviewer), is_independent(item, reviewer.user)) == (["这里算背景吗？"], False)
    assert (quoted(annotator), is_independent(item, annotator.user)) == (["这里算背景吗？"], True)
    post(reviewer, f"threads/{threads(reviewer, item)[0]['id']}", text="算。")
    assert (quoted(annotator), unread(annotator)) == (["算。"], 1)


def test_the_inbox_quotes_no_name_that_was_masked(item, annotator, reviewer, admin):
    begin(annotator, item, "农业指什么？")
    correct(admin, item, mask("农业", "某某"))
    assert quoted(reviewer) == ["某某指什么？"]


def test_the_inbox_costs_nobody_an_independent_answer(
    project, add_items, annotator, reviewer, admin
):
    configure(project, double_percent=100)
    item, other = add_items(2)
    save(admin, other, submit=True)
    begin(annotator, item)
    assert (quoted(reviewer), quoted(admin)) == (["这里算背景吗？"], [None])
    post(reviewer, f"threads/{threads(reviewer, item)[0]['id']}", text="算。")
    assert (quoted(annotator), quoted(admin)) == ([None], [None])
    for person in (annotator, admin):
        save(person, item, submit=True)
    assert [one.is_independent for one in item.annotations.all()] == [True, True]
    assert quoted(annotator) == quoted(admin) == ["算。"]


def test_a_question_reaches_reviewers_and_the_answer_its_author(
    item, annotator, colleague, reviewer
):
    begin(annotator, item)
    assert list(map(unread, (annotator, colleague, reviewer))) == [0, 0, 1]
    [thread] = threads(reviewer, item)
    assert (thread["is_unread"], unread(reviewer), threads(colleague, item)) == (True, 0, [])
    assert post(colleague, f"threads/{thread['id']}", text="插话").status_code == 404

    post(reviewer, f"threads/{thread['id']}", text="问问乙。", to=colleague.user.pk)
    assert list(map(unread, (annotator, colleague, reviewer))) == [1, 1, 0]
    annotator.put(f"/api/threads/{thread['id']}/", {"is_resolved": True}, format="json")
    assert threads(colleague, item)[0]["resolved_by"] == "annotator"
    assert annotator.get(f"/api/items/{item.pk}/threads/count/").json() == {"open": 0, "unread": 1}
    post(colleague, f"threads/{thread['id']}", text="我看是并列。")
    [thread] = threads(annotator, item)
    assert (thread["is_resolved"], len(thread["remarks"])) == (False, 3)


def test_a_thread_stays_with_its_words_through_any_edit(item, annotator, admin):
    begin(annotator, item)
    save(annotator, item, labels=RIVAL)
    for step in (rewrite(1, "今天。"), split(2, 7), join_step(1), mask("农业", "某某某某")):
        assert correct(admin, item, step).status_code == 200
    item.refresh_from_db()
    [thread] = threads(annotator, item)
    words = "".join(item.content["paragraphs"])[slice(*thread["place"])]
    assert words == "".join(PARAGRAPHS[1:3]).replace("农业", "某某某某")
    assert thread["quote"].endswith("某某某某服务中心。")


@pytest.mark.parametrize("role", ["annotator", "reviewer"])
def test_nobody_who_owes_a_second_answer_is_told_anything(project, item, colleague, request, role):
    second = request.getfixturevalue(role)
    configure(project, double_percent=100)
    take(second, project)
    begin(colleague, item, "我标的是并列。", to=second)
    save(colleague, item, submit=True)
    assert (threads(second, item), unread(second)) == ([], 0)
    save(second, item, submit=True)
    assert (unread(second), len(threads(second, item))) == (1, 1)
    assert item.annotations.get(author=second.user).is_independent


@pytest.mark.parametrize("reveal", [False, True])
def test_a_reply_costs_independence_only_if_its_reader_chooses_so(
    project, item, annotator, colleague, reviewer, reveal
):
    configure(project, double_percent=100)
    begin(annotator, item)
    [asked] = threads(reviewer, item)
    post(reviewer, f"threads/{asked['id']}", text="是并列。")
    [own] = threads(annotator, item)
    assert (asked["at_risk"], own["at_risk"], own["withheld"]) == ("annotator", None, 1)
    assert ("是并列" in str(own), unread(annotator)) == (False, 1)
    if reveal:
        assert "是并列" in str(threads(annotator, item, reveal=True))
        assert "是并列" in str(threads(annotator, item))
    for person in (annotator, colleague):
        save(person, item, submit=True)
    item.refresh_from_db()
    assert item.annotations.get(author=annotator.user).is_independent != reveal
    assert item.status == ("disputed" if reveal else "finished")
    assert ("是并列" in str(threads(annotator, item)), unread(annotator)) == (True, 0)
    assert threads(reviewer, item)[0]["at_risk"] is None


def test_one_who_has_read_a_question_gets_that_text_last(project, add_items, annotator, reviewer):
    configure(project, double_percent=100)
    first, second = add_items(2)
    begin(annotator, first)
    threads(reviewer, first)
    assert take(reviewer, project) == second.pk
    save(reviewer, second, submit=True)
    assert take(reviewer, project) == first.pk


@pytest.mark.parametrize("second", [LABELS, RIVAL])
def test_a_plain_send_back_reaches_the_inbox_and_stays_for_whoever_resubmits_first(
    project, item, annotator, colleague, reviewer, second
):
    configure(project, double_percent=100)
    save(annotator, item, submit=True)
    save(colleague, item, labels=second, submit=True)
    to = [annotator.user.pk, colleague.user.pk]
    post(reviewer, f"items/{item.pk}/send-back", to=to, text="再看看。")
    assert (unread(annotator), unread(colleague)) == (1, 1)
    save(annotator, item, base=1, submit=True)
    assert unread(annotator) == 1
    [thread] = threads(annotator, item)
    assert (thread["about"], thread["remarks"][0]["text"]) == ("text", "再看看。")
    assert post(annotator, f"threads/{thread['id']}", text="改好了。").status_code == 204


def test_a_thread_stays_while_a_colleague_redoes_their_answer(
    disputed, annotator, colleague, reviewer
):
    begin(reviewer, disputed, to=annotator)
    assert send_back(reviewer, disputed, colleague).status_code == 204
    assert len(threads(annotator, disputed)) == 1


def test_a_send_back_points_each_person_at_the_nodes(disputed, annotator, colleague, reviewer):
    spots = [{"about": "node", "place": place(1, last)} for last in (3, 5)]
    to, basis = [annotator.user.pk, colleague.user.pk], review(reviewer, disputed)["basis"]
    post(
        reviewer, f"items/{disputed.pk}/send-back", to=to, text="再看看。", basis=basis, spots=spots
    )
    assert unread(annotator) == 2
    own, theirs = threads(annotator, disputed), threads(colleague, disputed)
    assert [one["place"] for one in own] == [place(1, 5), place(1, 3)]
    assert not {one["id"] for one in own} & {one["id"] for one in theirs}


def test_bad_threads_are_refused_and_one_who_left_reads_none(
    project, item, annotator, colleague, outsider
):
    assert begin(annotator, item, place=[0, 10**6]).status_code == 400
    assert begin(annotator, item, place=[5, 2]).status_code == 400
    assert begin(annotator, item, to=outsider).status_code == 400
    assert begin(annotator, item, edition=7).status_code == 409
    assert threads(annotator, item) == []
    begin(annotator, item, to=colleague)
    project.members.filter(user=colleague.user).delete()
    assert unread(colleague) == 0
