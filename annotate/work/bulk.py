"""An admin's action on a selection of items: a few at once, and many as a job."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from heapq import merge
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from annotate.accounts.models import User
from annotate.corpus.models import Item
from annotate.corpus.pieces import all_pieces, other_pieces
from annotate.corpus.signals import corpus_changed
from annotate.jobs.models import Job
from annotate.jobs.report import Report
from annotate.jobs.types import JobType, register
from annotate.messages import tr
from annotate.projects import log
from annotate.projects.access import role_of
from annotate.projects.models import Project
from annotate.projects.selectors import require_unarchived
from annotate.work import bulk_log, item_actions, stepwise
from inference.errors import WenmaiError
from inference.progress import Progress, silent

ACTIONS = (
    *("assign", "unassign", "double", "single", "slots", "unflag"),
    *("withdraw", "restore", "protect", "unprotect", "part", "metadata"),
)


@dataclass(frozen=True)
class Action:
    """An action's name, and whichever of the rest it needs."""

    name: str
    person: int | None = None
    slots: int = 1
    part: str = ""
    metadata: dict[str, str | None] = field(default_factory=dict)

    def perform(self, project: Project, items: QuerySet[Item]) -> int:
        """Returns how many of the locked items it changed."""
        person = self.member_of(project)  # they may leave while a job runs
        ways: dict[str, Callable[[], int]] = {
            "assign": lambda: item_actions.assign(items, person) if person else 0,
            "unassign": lambda: item_actions.unassign(items),
            "double": lambda: item_actions.set_slots(items, 2),
            "single": lambda: item_actions.set_slots(items, 1),
            "slots": lambda: item_actions.set_slots(items, self.slots),
            "unflag": lambda: item_actions.unflag(items),
            "withdraw": lambda: item_actions.set_fields(items, is_withdrawn=True),
            "restore": lambda: item_actions.set_fields(items, is_withdrawn=False),
            "protect": lambda: item_actions.set_fields(items, is_protected=True),
            "unprotect": lambda: item_actions.unprotect(items),
            "part": lambda: item_actions.set_fields(items, part=self.part),
            "metadata": lambda: item_actions.set_metadata(items, self.metadata),
        }
        return ways[self.name]()

    def member_of(self, project: Project) -> User | None:
        named = User.objects.filter(pk=self.person) if self.person else []
        return next((user for user in named if role_of(user, project)), None)


class Outcome(NamedTuple):
    changed: int
    matched: int
    pieces: int  # of those, the ones that only came with another piece of their text
    job: Job | None = None  # if the work is left to one


def act(
    project: Project,
    items: QuerySet[Item],
    action: Action,
    user: User | None,
    *,
    waits: bool = True,
    progress: Progress = silent,
) -> Outcome:
    """A piece of a long text brings the others with it. Only a flag is about one piece alone."""
    require_unarchived(project)
    if action.name == "assign" and not action.member_of(project):
        raise WenmaiError(tr("Name a person in this project."))
    others = []
    if action.name != "unflag":
        others = other_pieces(project, items, even_unlike=action.name == "part")
    runs = stepwise.as_runs(merge(stepwise.ids_of(items), others))
    matched = stepwise.count(runs)
    ids, more = stepwise.take(runs, stepwise.AT_ONCE)
    if not more:
        with transaction.atomic():
            changed = action.perform(project, stepwise.lock(ids))
            _conclude(project, action, user, changed, ids)
        return Outcome(changed, matched, len(others))
    job = stepwise.start(BULK, project, runs, user, action=asdict(action))
    if not waits:
        return Outcome(0, matched, len(others), job)
    return Outcome(stepwise.run_here(job, progress)["changed"], matched, len(others))


@transaction.atomic
def edit(item: Item, user: User | None, *, title: str | None = None, **given: Any) -> None:
    """Change one item's title, `part` and `metadata`, all or none."""
    require_unarchived(item.project)
    stepwise.lock(list(all_pieces(item).values_list("pk", flat=True)))
    one = Item.objects.filter(pk=item.pk)
    if title and item_actions.set_fields(one, title=title):
        log.record(item.project, user, "retitle", bulk_log.retitled(item.pk))
    for name, value in given.items():
        act(item.project, one, Action(name, **{name: value}), user)


def _conclude(
    project: Project, action: Action, user: User | None, count: int, ids: Sequence[int] = ()
) -> None:
    if not count:
        return
    texts, person = bulk_log.name_texts(count, ids), action.member_of(project)
    message = bulk_log.describe(action.name, texts, asdict(action) | {"person": person})
    log.record(project, user, action.name, message)
    if action.name == "restore":
        corpus_changed.send(Project, project=project)


def _run(job: Job, progress: Progress) -> Report:
    def step(items: QuerySet[Item]) -> Counter[str]:
        changed = Action(**job.params["action"]).perform(job.project, items)
        return Counter(changed=changed)

    def end(counts: Counter[str]) -> None:
        action = Action(**job.params.pop("action"))  # its metadata would outlive an erasure
        _conclude(job.project, action, job.created_by, counts["changed"])

    return stepwise.work_through(job, progress, "change", step, end)


BULK = register(JobType(name="bulk", queue="files", run=_run, must_finish=True))
