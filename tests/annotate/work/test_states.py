"""Annotators, reviewers, the tutor and an admin act in any order, through the API."""

import uuid
from collections import Counter

import pytest
from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from annotate.corpus.models import Item
from annotate.projects.services import configure
from annotate.work.final_annotation import settle
from annotate.work.models import Annotation, Assignment, Note, Revision
from annotate.work.queue import holders
from annotate.work.states import State, state_of
from tests.support import api
from tests.support.corrections import correct, mask, rewrite
from tests.support.searching import add_gold, station
from tests.support.texts import LABELS, PARAGRAPHS, RIVAL

DRAFT, SUBMITTED, PROPOSED, SENT_BACK, REOPENED, SUSPENDED, OUTDATED = State


def moves(before, *after):
    return {(old, new) for old in before for new in after}


# What each action may do to any annotation of the item, as docs/architecture.md gives it.
GIVING_UP = {
    *moves([SENT_BACK], REOPENED, OUTDATED),
    *moves([SUSPENDED], SUBMITTED, OUTDATED),
    *moves([REOPENED], SUBMITTED, DRAFT),
}
MOVES = {
    "nothing": set(),
    "submit": {
        *moves([DRAFT, PROPOSED, SENT_BACK, REOPENED, OUTDATED], SUBMITTED),
        *moves([DRAFT, SUBMITTED, REOPENED, OUTDATED], PROPOSED),
        *moves([SUBMITTED, PROPOSED, REOPENED, SUSPENDED, OUTDATED], DRAFT),
        (SUSPENDED, OUTDATED),
    },
    "approve": moves([DRAFT, PROPOSED, REOPENED, OUTDATED], SUBMITTED, DRAFT),
    "send back": {
        *moves([SUBMITTED, REOPENED], SENT_BACK, REOPENED),
        *moves([PROPOSED], REOPENED, SUBMITTED, DRAFT),
        *moves([SUBMITTED, OUTDATED], SUSPENDED),
    },
    "give up": GIVING_UP,
    "correct": {
        *moves([SUBMITTED, PROPOSED, REOPENED], OUTDATED),
        *moves([OUTDATED], SUBMITTED, PROPOSED, REOPENED),
        *moves([SUBMITTED, SUSPENDED], DRAFT),
    },
}
NEW_WORDS = "这一段全部换成了别的话，原来的字一个也没有留下来，所以标注要重新看过。"

people, reviewers = st.integers(0, 2), st.integers(0, 1)
texts = st.sampled_from([0, 0, 0, 1])  # 0 is plain at first, and 1 is protected gold
answers = st.sampled_from([LABELS, RIVAL])


class Team(RuleBasedStateMachine):
    def __init__(self, project, admin, reviewers, annotators):
        super().__init__()
        self.project, self.admin = project, admin
        self.reviewers, self.annotators = reviewers, annotators
        self.pks = list(project.items.order_by("pk").values_list("pk", flat=True))
        self.savepoint = transaction.savepoint()
        self.states, self.revisions, self.action = self.all_states(), {}, "nothing"

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def item(self, text):
        return Item.objects.get(pk=self.pks[text])

    def all_states(self):
        return {work.pk: state_of(work) for work in Annotation.objects.all()}

    def some_work(self, choice, **wanted):
        found = Annotation.objects.filter(is_review=False, author__isnull=False, **wanted)
        found = list(found.order_by("pk"))
        return found[choice % len(found)] if found else None

    def client_of(self, work):
        return next(one for one in self.annotators if one.user == work.author)

    @initialize(
        slots=st.integers(1, 2),
        tutor=st.sampled_from(
            [{}, {}, {"pass_percent": 90, "pass_items": 1}, {"check_percent": 50}]
        ),
        first=st.lists(answers, max_size=2),
    )
    def begin(self, slots, tutor, first):
        Item.objects.filter(pk=self.pks[0]).update(slots=slots, is_dealt_by_hand=True)
        for person, labels in enumerate(first):
            self.save(person, 0, labels, submit=True)
        self.project.refresh_from_db()
        configure(self.project, **tutor)

    # Annotators

    @rule(person=people, text=texts, labels=answers, submit=st.sampled_from([True, True, False]))
    def save(self, person, text, labels, submit):
        self.save_as(self.annotators[person], self.item(text), labels, submit)

    def save_as(self, client, item, labels, submit):
        opened = api.work(client, item)
        if "revision" not in opened:
            return  # they are out of the project
        self.action = "submit" if submit else "nothing"
        saved = api.save(client, item, opened["revision"], labels, submit=submit)
        refusing = opened["lock"] if submit else opened["lock"] in ("reviewed", "unqualified")
        assert saved.status_code == (409 if refusing else 201), (opened["lock"], saved.json())
        if not refusing:
            again = api.work(client, item)
            assert again["revision"] == opened["revision"] + 1
            assert again["labels"]["nodes"] == labels["nodes"] or again["lock"]
            assert not submit or again["submitted_revision"] == again["revision"] or again["lock"]
        if opened["is_practice"] or opened["is_protected"] or item.is_withdrawn:
            assert Item.objects.get(pk=item.pk).final_id == item.final_id

    @rule(person=people, labels=st.none() | answers)
    def take(self, person, labels):
        """Whatever the queue hands out can be submitted, and looks the same in the list."""
        client = self.annotators[person]
        if not (pk := api.post(client, f"projects/{self.project.pk}/next").json().get("item")):
            return
        opened = api.work(client, item := Item.objects.get(pk=pk))
        assert (item.is_withdrawn, opened["lock"]) == (False, None)
        rows = client.get(f"/api/projects/{self.project.pk}/items/").json()["results"]
        row = next(row for row in rows if row["id"] == pk)
        assert opened["is_practice"] or row["status"] == opened["status"]
        if labels:
            self.save_as(client, item, labels, submit=True)

    @rule(person=people)
    def practise(self, person):
        api.post(self.annotators[person], f"projects/{self.project.pk}/practice")

    @rule(choice=people, labels=answers)
    def redo(self, choice, labels):
        if work := self.some_work(choice, is_returned=True):
            self.save_as(self.client_of(work), work.item, labels, submit=True)

    @rule(person=people, text=texts)
    def skip(self, person, text):
        self.action = "give up"
        work = self.some_work(person, is_returned=True, item=self.pks[text])
        client = self.client_of(work) if work else self.annotators[person]
        api.post(client, f"items/{self.pks[text]}/skip")

    # Reviewers

    @rule(
        reviewer=reviewers, text=texts, labels=answers, submit=st.sampled_from([True, True, False])
    )
    def review(self, reviewer, text, labels, submit):
        client, item = self.reviewers[reviewer], self.item(text)
        opened = api.review(client, item)
        assert ("basis" in opened) == item.is_answered
        if not item.is_answered:
            return
        self.action = "approve" if submit else "nothing"
        body = {"base": opened["revision"], "basis": opened["basis"], "submit": submit}
        saved = api.post(
            client, f"items/{item.pk}/review", labels=labels, request_id=str(uuid.uuid4()), **body
        )
        assert saved.status_code == (409 if submit and item.is_withdrawn else 201), saved.json()
        if submit and not item.is_withdrawn:
            assert self.item(text).final_labels == labels

    @rule(choice=people, text=texts)
    def send_back(self, choice, text):
        self.action = "send back"
        opened = api.review(self.reviewers[0], item := self.item(text))
        if authors := [one["user"] for one in opened.get("answers", []) if one["user"]]:
            to = [authors[choice % len(authors)]]
            body = {"to": to, "text": "请再看。", "basis": opened["basis"]}
            api.post(self.reviewers[0], f"items/{item.pk}/send-back", **body)

    # The admin

    @rule(text=texts, is_slight=st.sampled_from([False, False, True]))
    def correct_text(self, text, is_slight):
        """Twice over, either change leaves the text as it was."""
        self.action, item = "correct", self.item(text)
        first, second, *_ = item.content["paragraphs"]
        if is_slight:
            step = mask("十二个", "十三个") if "十二个" in first else mask("十三个", "十二个")
        else:
            step = rewrite(2, PARAGRAPHS[1] if second == NEW_WORDS else NEW_WORDS)
        assert correct(self.admin, item, step).status_code == 200

    @rule(text=texts, action=st.sampled_from(["withdraw", "protect", "double", "single"]))
    def change_item(self, text, action):
        item = self.item(text)
        if action == "withdraw" and item.is_withdrawn:
            action = "restore"
        elif action == "protect" and item.is_protected:
            action = "unprotect"
        api.bulk(self.admin, self.project, action, items=[item.pk])

    @rule(person=st.none() | people, text=texts)
    def assign(self, person, text):
        self.action, how = "give up", {"action": "unassign"}
        if person is not None:
            how = {"action": "assign", "person": self.annotators[person].user.pk}
        api.bulk(self.admin, self.project, items=[self.pks[text]], **how)

    @rule(person=people)
    def leave_or_return(self, person):
        self.action, user = "give up", self.annotators[person].user
        if member := self.project.members.filter(user=user).first():
            self.admin.delete(f"/api/members/{member.pk}/")
        else:
            self.project.members.create(user=user, role="annotator")

    # What holds after every action

    @invariant()
    def only_the_named_moves_are_made(self):
        before, self.states = self.states, self.all_states()
        made = {(before.get(pk, DRAFT), state) for pk, state in self.states.items()}
        assert {move for move in made if move[0] != move[1]} <= MOVES[self.action], self.action
        self.action = "nothing"

    @invariant()
    def no_revision_changes(self):
        before, self.revisions = self.revisions, dict(Revision.objects.values_list("pk", "labels"))
        assert before.items() <= self.revisions.items()

    @invariant()
    def items_follow_from_their_annotations(self):
        for item in Item.objects.filter(annotations__isnull=False).distinct():
            works = list(item.annotations.select_related("latest", "submission", "proposal"))
            self.check_annotations(item, works)
            stored = item.status, item.settled_by, item.final_id, item.slots
            settle(item)
            assert (item.status, item.settled_by, item.final_id, item.slots) == stored
            if item.final:
                assert state_of(item.final.annotation) in (SUBMITTED, PROPOSED, REOPENED)
            elif not item.is_answered:
                self.check_that_it_can_be_finished(item)

    def check_annotations(self, item, works):
        slots = dict(item.assignments.values_list("user", "state"))
        asked = set(
            Note.objects.filter(item=item, is_open=True).values_list("recipient", flat=True)
        )
        states = Counter(map(state_of, works))
        assert states[SENT_BACK] or not states[SUSPENDED]
        assert not (states[SENT_BACK] and item.final)
        for work in works:
            pointers = filter(None, (work.latest, work.submission, work.proposal))
            assert {revision.edition for revision in pointers} == {item.edition}
            if work.is_review or not work.author_id:
                continue
            assert work.is_returned or work.author_id not in asked
            if state_of(work) == SENT_BACK:
                assert slots[work.author_id] == Assignment.State.ASSIGNED
            elif state_of(work) == SUBMITTED:
                assert slots[work.author_id] == Assignment.State.SUBMITTED

    def check_that_it_can_be_finished(self, item):
        """The queue has a free slot for it, or someone holds one and has yet to submit."""
        held = list(holders().filter(item=item).values_list("state", flat=True))
        assert len(held) < item.slots or set(held) != {Assignment.State.SUBMITTED}


def test_a_team_in_any_order(project, item, admin, join):
    add_gold(project, [station(100)], protect=True)
    cast = [join(f"reviewer {n}", "reviewer") for n in range(2)]
    annotators = [join(f"annotator {n}", "annotator") for n in range(3)]
    for client in (admin, *cast, *annotators):
        client.force_authenticate(client.user)
    run_state_machine_as_test(
        lambda: Team(project, admin, cast, annotators),
        settings=settings(
            max_examples=settings().max_examples // 12,
            stateful_step_count=20,
            suppress_health_check=list(HealthCheck),
        ),
    )


@pytest.mark.parametrize("is_protected", [False, True])
def test_an_outdated_approval_is_not_left_suspended(
    project, item, admin, reviewer, annotator, is_protected
):
    """It would count again, over a newer answer, once a later round was given up."""
    api.save(annotator, item, submit=True)
    api.approve(reviewer, item)
    project.items.update(is_protected=is_protected)
    correct(admin, item, rewrite(2, NEW_WORDS))
    opened = api.review(reviewer, item)
    assert api.send_back(reviewer, item, annotator, opened=opened).status_code == 204
    api.save(annotator, item, api.work(annotator, item)["revision"], RIVAL, submit=True)
    approval = state_of(item.annotations.get(is_review=True))
    wanted = (OUTDATED, "disputed") if is_protected else (DRAFT, "finished")
    assert (approval, project.items.get().status) == wanted


@pytest.mark.parametrize("is_protected_first", [False, True])
def test_protection_is_settled_when_it_changes_and_not_by_a_later_draft(
    project, admin, annotator, colleague, is_protected_first
):
    [item] = add_gold(project, [station()], protect=is_protected_first)
    correct(admin, item, rewrite(2, NEW_WORDS))
    api.save(annotator, item, submit=True)
    api.bulk(admin, project, "unprotect" if is_protected_first else "protect")
    assert project.items.get().status == "finished"
    api.save(colleague, item, labels=RIVAL)
    assert project.items.get().final_labels == LABELS
