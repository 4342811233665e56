import json
import uuid
from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.accounts.models import User
from annotate.config.commands import WenmaiCommand
from annotate.projects.access import REVIEWER, has_role
from annotate.projects.models import Project
from annotate.projects.selectors import project_named, require_unarchived
from annotate.talk import threads
from annotate.work import review
from annotate.work.comments import MAX_NOTE_LENGTH
from annotate.work.editor import Answer, Work, open_review
from annotate.work.views.annotation_serializers import AnswerSerializer


class Command(WenmaiCommand):
    help = "List the items that wait for a reviewer, print one's answers, or decide on it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project", metavar="PROJECT")
        parser.add_argument("item", metavar="ID", type=int, nargs="?")
        parser.add_argument("--as", dest="reviewer", metavar="NAME", help="who reviews it")
        decision = parser.add_mutually_exclusive_group()
        decision.add_argument("--approve", metavar="NAME", help="this person's answer or proposal")
        decision.add_argument("--keep", action="store_true", help="approve the final labels")
        decision.add_argument("--send-back", metavar="NAME", nargs="+")
        parser.add_argument("--comment", default="", help="for --send-back")
        parser.add_argument("--basis", help="as it was printed with the answers")

    def handle(self, *, project: str, item: int | None, reviewer: str | None, **asked: Any) -> None:
        self.migrate()
        target = project_named(project)
        decides = asked["approve"] or asked["keep"] or asked["send_back"]
        if item is None and not decides:
            self._list(target)
            return
        user = User.objects.filter(username=reviewer or "").first()
        if not (user and has_role(user, target, REVIEWER)):
            raise CommandError(f"--as must name a reviewer or an admin of {target}.")
        if not (found := target.items.filter(pk=item or 0).first()):
            raise CommandError(f"Name an item of {target} by its id.")
        work = open_review(found, user)
        if not decides:
            answers = AnswerSerializer(work.answers, many=True).data
            self._print({"id": found.pk, "basis": work.basis, "answers": answers})
            return
        require_unarchived(target)
        if asked["basis"] is None:
            raise CommandError("A decision needs --basis. Print the answers first to see it.")
        if asked["send_back"]:
            _send_back(work, user, asked["send_back"], asked["comment"].strip(), asked["basis"])
        else:
            _approve(work, user, asked["approve"], asked["basis"])

    def _list(self, project: Project) -> None:
        for reason, items in zip(("disputed", "proposed"), review.waiting(project), strict=True):
            for row in items.order_by("pk").values("id", "source", "title").iterator():
                self._print({**row, "reason": reason})

    def _print(self, record: object) -> None:
        self.stdout.write(json.dumps(record, ensure_ascii=False))


def _answer_of(work: Work, name: str) -> tuple[User, Answer]:
    for answer in work.answers:
        if answer.author and answer.author.username == name:
            return answer.author, answer
    raise CommandError(f"{name} has no answer or proposal in this review.")


def _approve(work: Work, reviewer: User, name: str | None, basis: str) -> None:
    if name:
        labels = _answer_of(work, name)[1].labels
    elif work.item.final:
        labels = work.item.final.labels_in(work.item.project)
    else:
        raise CommandError("This item has no final labels to keep.")
    review.save_review(
        work.item,
        reviewer,
        base=work.revision,
        request_id=str(uuid.uuid4()),
        labels=labels,
        basis=basis,
        submit=True,
    )


def _send_back(work: Work, reviewer: User, names: list[str], comment: str, basis: str) -> None:
    if not 0 < len(comment) <= MAX_NOTE_LENGTH:
        raise CommandError(
            f"--send-back needs a --comment of at most {MAX_NOTE_LENGTH} characters."
        )
    to = [_answer_of(work, name)[0].pk for name in names]
    threads.send_back(work.item, reviewer, to=to, text=comment, basis=basis)
