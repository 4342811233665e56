import csv
import io
import random
import sys
from unittest.mock import patch

import pytest

from annotate.projects.services import configure, create_project
from annotate.search import indexing, words
from annotate.search.models import Entry, Sweep, Words
from annotate.work import states
from annotate.work.models import Exposure, Revision
from inference.discourse.trees.tree import Node
from inference.schemes import HEADS
from tests.support.api import approve, bulk, finish, post, run_jobs, save, take, upload
from tests.support.clauses import RS3
from tests.support.corrections import correct, mask
from tests.support.schemes import edit
from tests.support.searching import add_gold, lines, search, spans, station
from tests.support.texts import PARAGRAPHS, RIVAL, as_record, two_subjects

pytestmark = pytest.mark.django_db


@pytest.fixture
def gold(project):
    return add_gold(project, [station(0, genre="消息")])[0]


def chain(paragraphs):
    size = len(paragraphs)
    nodes = [Node(((at, at), (at + 1, size)), "Elaboration", 1) for at in range(1, size)]
    return {"title": "长文", "paragraphs": paragraphs, "nodes": [one.to_dict() for one in nodes]}


def test_each_criterion_and_their_lines(project, gold, annotator):
    assert spans(annotator, project, text="雨量计") == [[1, 5], [1, 4], [1, 3], [2, 3]]
    assert spans(annotator, project, text="雨量计", smallest=True) == [[2, 3]]
    assert spans(annotator, project, text="青禾", label="Background") == [[1, 4]]
    assert spans(annotator, project, nuclearity=3) == spans(annotator, project, depth=4) == [[2, 3]]
    assert (
        spans(annotator, project, opens="青禾")
        == spans(annotator, project, text="风速。站内")
        == []
    )
    assert spans(annotator, project, opens=PARAGRAPHS[1]) == [[1, 3]]
    assert spans(annotator, project, opens=PARAGRAPHS[1][:-2] + "向。") == []
    assert [
        search(annotator, project, key="genre", value=v)["count"] for v in ("消息", "评论")
    ] == [4, 0]

    [hit] = search(annotator, project, opens="去年")["hits"]
    assert (hit["label"], hit["keyword"], hit["right"]) == ("Background", "去年", PARAGRAPHS[3][2:])
    assert hit["left"].endswith(f" ¶ {PARAGRAPHS[2]}")
    found = search(annotator, project, text="霜冻", label="Joint")
    assert (found["count"], len(found["labels"])) == (0, 3)


@pytest.mark.parametrize("long", [words.LONG_TEXT, 0])
def test_any_substring_finds_what_a_scan_of_the_texts_does(project, wenmai, monkeypatch, long):
    monkeypatch.setattr(words, "LONG_TEXT", long)
    examples, chance = [two_subjects(seed) for seed in range(12)], random.Random(0)
    add_gold(project, [as_record(one) | {"name": one.title} for one in examples])
    for _ in range(40):
        paragraph = chance.choice(chance.choice(examples).paragraphs)
        text = paragraph[(at := chance.randrange(len(paragraph))) : at + chance.randint(1, 15)]
        found = lines(wenmai("search", project.name, f"--text={text}"))
        assert [(one["name"], one["span"]) for one in found] == [
            (one.title, list(node.span))
            for one in examples
            for node in one.nodes
            if any(text in p for p in one.paragraphs[node.span[0] - 1 : node.span[1]])
        ]


@pytest.mark.parametrize("text", ['"%_', "a* OR", "ＧＤＰ增", "gdp 增", "𠮷", "=1"])
def test_a_query_is_only_text_and_width_case_and_spaces_do_not_count(project, annotator, text):
    odd = ['=1+1 "%_\\ A* or GDP增长，𠮷村。', *PARAGRAPHS[1:]]
    add_gold(project, [station(0), station(1, paragraphs=odd)])
    assert {hit["name"] for hit in search(annotator, project, text=text)["hits"]} == {"站1"}


def test_the_download_holds_every_hit_and_no_formula(project, annotator):
    add_gold(project, [station(n, paragraphs=["=1+1", *PARAGRAPHS[1:]]) for n in range(20)])
    data = annotator.get(f"/api/projects/{project.pk}/search/csv/", {"text": "=1"}).getvalue()
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert (len(rows), rows[0]["keyword"], rows[0]["relation"]) == (60, "'=1", "Evaluation")
    assert len(search(annotator, project, text="=1", page=2)["hits"]) == 10


def test_a_query_may_run_across_spaced_clauses(project, admin):
    finish(admin, upload(admin, project, {"雨.rs3": RS3}, gold=True))
    [hit] = search(admin, project, text="停了，比赛继续，观众&<家长>都", smallest=True)["hits"]
    assert (hit["label"], hit["left"]) == ("cause", "雨")


def test_heads_are_found_by_word_pattern_and_unit(db, wenmai):
    sentence = {"text": "破案后，赃物未缴回。", "name": "案"}
    units = [
        {"start": 0, "end": 4, "head": [0, 2], "pattern": HEADS.default},
        {"start": 4, "end": 10, "head": [7, 9], "pattern": "modified"},
    ]
    add_gold(create_project("文书", kind="judgments"), [sentence | {"units": units}])
    for query in (
        ["--head", "缴回"],
        ["--text", "赃"],
        ["--opens", "赃物", "--pattern", "modified"],
    ):
        [found] = lines(wenmai("search", "文书", *query))
        assert (found["span"], found["head"], found["sentence"]) == ([7, 9], "缴回", 1)
    assert wenmai("search", "文书", "--head", "缴") == ""


def test_it_follows_answers_texts_schemes_and_withdrawals(project, gold, admin, annotator):
    assert search(admin, project, label="Supplement")["count"] == 0
    save(annotator, gold, labels=RIVAL, submit=True)
    assert search(admin, project, label="Supplement")["count"] == 1
    correct(admin, gold, mask("雨量计", "风向标"))
    assert [search(admin, project, text=t)["count"] for t in ("雨量计", "风向标")] == [0, 3]
    edit(admin, project, moves={"Supplement": "补记"})
    assert search(admin, project, label="补记")["count"] == 1
    assert Entry.objects.count() == 2  # the imported labels, and the answer
    bulk(admin, project, "withdraw")
    assert search(admin, project)["count"] == 0


def test_a_large_index_is_left_to_a_worker_and_the_page_says_so(project, admin, monkeypatch):
    monkeypatch.setattr(indexing, "AT_ONCE", 12)
    add_gold(project, map(station, range(6)))
    found = search(admin, project)
    assert (found["count"], found["pending"]) == (8, 4)
    run_jobs()
    found = search(admin, project)
    assert (found["count"], found["pending"]) == (24, 0)


def test_a_very_long_text_is_left_to_a_worker_and_costs_no_grams(project, gold, admin):
    paragraphs = [f"第{number}段。" + "雨停了。" * 2400 for number in range(22)]
    add_gold(project, [chain(paragraphs)])
    found = search(admin, project)
    assert (found["count"], found["pending"]) == (4, 1)
    run_jobs()
    assert Words.objects.latest("pk").grams == words.LONG
    assert spans(admin, project, text="第2段。" + "雨停了。" * 3) == [[1, 22], [2, 22], [3, 22]]
    assert spans(admin, project, text="雨停了。" * 3 + "第2段") == []
    assert search(admin, project, text="雨量计")["count"] == 4


@pytest.mark.parametrize("role", ["annotator", "reviewer"])
def test_no_search_shows_an_answer_that_is_hidden(project, item, colleague, request, role):
    second = request.getfixturevalue(role)
    configure(project, double_percent=100)
    save(colleague, item, labels=RIVAL, submit=True)
    revision = item.annotations.get().submission_id

    def seen():
        ways = [{}, {"status": "any"}, {"status": "started"}, {"annotator": colleague.user.pk}]
        counts = [search(second, project, label="Supplement", **way)["count"] for way in ways]
        return counts, second.get(f"/api/revisions/{revision}/found/").status_code

    assert seen() == ([0, 0, 0, 0], 404)
    assert search(colleague, project, annotator=colleague.user.pk)["count"] == 4
    save(second, item, submit=True)
    assert seen() == (([0, 1, 0, 1], 200) if role == "reviewer" else ([0, 0, 0, 0], 404))


def test_what_a_search_showed_is_recorded_and_never_handed_out(
    project, item, annotator, colleague, admin
):
    save(colleague, item, submit=True)
    assert {hit["author"] for hit in search(annotator, project)["hits"]} == {None}
    assert {hit["author"] for hit in search(admin, project)["hits"]} == {"colleague"}
    assert Exposure.objects.filter(user=annotator.user, shown="answers").count() == 1
    bulk(admin, project, "double")
    assert take(annotator, project) is None


def relabel(client, project, label, hits, **options):
    cases = [{"revision": hit["revision"], "place": hit["place"]} for hit in hits]
    return post(
        client, f"projects/{project.pk}/relabellings", cases=cases, label=label, **options
    ).json()


def undo(client, outcome):
    return post(client, f"relabellings/{outcome['sweep']}/undo").json()


def test_a_relabelling_adds_revisions_and_undoing_it_leaves_all_as_it_was(
    project, add_items, annotator, reviewer
):
    plain, approved = items = add_items(2)
    for item in items:
        save(annotator, item, submit=True)
    approve(reviewer, approved)

    def standing():
        return [(one.settled_by, one.final_labels) for one in project.items.order_by("pk")]

    before = standing()
    outcome = relabel(reviewer, project, "Joint", search(reviewer, project, opens="去年")["hits"])
    assert (outcome["changed"], outcome["left"]) == (2, [])
    after = search(reviewer, project, opens="去年")["hits"]
    assert [(hit["label"], hit["nuclearity"]) for hit in after] == [("Joint", 3)] * 2
    assert plain.annotations.get(author=annotator.user).submission.labels == before[0][1]
    later = relabel(reviewer, project, "Summary", after, keep_nuclearity=True)
    assert len(undo(reviewer, outcome)["left"]) == 2
    assert [undo(reviewer, one)["changed"] for one in (later, outcome, outcome)] == [2, 2, 0]
    assert standing() == before
    assert reviewer.get(f"/api/projects/{project.pk}/relabellings/").json() == []


def test_a_stale_hit_and_a_list_are_left_with_their_reasons(project, gold, annotator, reviewer):
    stale = search(reviewer, project)["hits"][:1]
    save(annotator, gold, labels=RIVAL, submit=True)
    add_gold(project, [as_record(two_subjects(5))])
    lists = [
        hit for hit in search(reviewer, project)["hits"] if hit["span"][1] - hit["span"][0] == 2
    ]
    outcome = relabel(reviewer, project, "Summary", [*stale, lists[-1]])
    reasons = [one["reason"]["en"] for one in outcome["left"]]
    assert (outcome["sweep"], len(reasons)) == (None, 2)
    assert "changed since" in reasons[0]
    assert "Joint" in reasons[1]


def test_a_relabelling_or_its_undoing_that_is_cut_off_changes_nothing(project, reviewer):
    *_, last = add_gold(project, map(station, range(3)))
    hits, settle = search(reviewer, project, opens="去年")["hits"], states.settle

    def settle_or_die(item):
        return sys.exit() if item == last else settle(item)

    def cut_off(request):
        revisions = Revision.objects.count()
        with patch.object(states, "settle", settle_or_die), pytest.raises(SystemExit):
            request()
        assert Revision.objects.count() == revisions

    cut_off(lambda: relabel(reviewer, project, "Summary", hits))
    assert not Sweep.objects.exists()
    outcome = relabel(reviewer, project, "Summary", hits)
    cut_off(lambda: undo(reviewer, outcome))
    assert (outcome["changed"], undo(reviewer, outcome)["changed"]) == (3, 3)


def test_many_nodes_of_one_tree_are_relabelled_in_one_pass(project, reviewer, monkeypatch):
    add_gold(project, [chain([f"第{number}段。" for number in range(51)])])
    hits, read, from_dict = search(reviewer, project)["hits"], [], Node.from_dict
    monkeypatch.setattr(Node, "from_dict", lambda data: read.append(data) or from_dict(data))
    assert relabel(reviewer, project, "Summary", hits)["changed"] == 50
    assert len(read) < 10 * 50
    assert search(reviewer, project, label="Summary")["count"] == 50
