"""Lets a layer above hand a person exercises, through the same queue and editor as real work."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, NamedTuple

from annotate.accounts.models import User
from annotate.corpus.models import Item
from annotate.projects.models import Project
from annotate.work.models import Assignment, Revision

if TYPE_CHECKING:
    from annotate.work.editor import Work


class Exercise(ABC):
    """It stands in for one person's work on one item, and stores no annotation."""

    @abstractmethod
    def open(self) -> "Work": ...

    @abstractmethod
    def save(self, **save: Any) -> Revision: ...

    @abstractmethod
    def skip(self) -> None: ...


class Guise(NamedTuple):
    """What the list says of an item."""

    status: str
    state: str  # of the person's assignment
    model_version: int | None

    @property
    def is_held(self) -> bool:
        return self.state != Assignment.State.SKIPPED


class Detour:
    def exercise(self, item: Item, user: User) -> Exercise | None:
        return None

    def bars(self, project: Project, user: User) -> bool:
        """Whether the person may not begin real work yet."""
        return False

    def next_item(self, project: Project, user: User) -> int | None:
        """What to hand them in place of the queue's next item."""
        return None

    def guises(self, project: Project, user: User) -> dict[int, Guise]:
        """By item, for the exercises that the person is to take for real work."""
        return {}


_registered = [Detour()]


def register(detour: Detour) -> None:
    _registered.append(detour)


def current() -> Detour:
    return _registered[-1]
