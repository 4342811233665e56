"""How much of a project's scheme one of its model versions knows."""

from dataclasses import dataclass
from functools import lru_cache

from django.core.files.storage import default_storage

from annotate.learning.models import ModelVersion
from annotate.learning.storage import temporary_folder
from inference.folders.header import CONFIG_FILE
from inference.inspection import read_scheme
from inference.schemes import Scheme
from inference.schemes.mapping import unknown_to


@dataclass(frozen=True)
class Knowledge:
    version: int
    unlearned: list[str]  # the scheme's labels that it never proposes
    foreign: list[str]  # its own that the scheme lacks, for which it proposes a default


def knowledge_of(version: ModelVersion) -> Knowledge:
    learned, scheme = scheme_in(version.folder), version.project.get_kind().scheme
    foreign = [name for name in learned.names if not scheme.current(name)]
    known = {scheme.former.get(one.name, one.name) for one in (*learned.roles, *learned.events)}
    others = [name for name in (*scheme.role_names, *scheme.event_names) if name not in known]
    return Knowledge(version.number, [*unknown_to(learned, scheme), *others], foreign)


@lru_cache(maxsize=32)
def scheme_in(stored: str) -> Scheme:
    """A stored folder never changes. The weights are not fetched."""
    with (
        temporary_folder(called=stored) as folder,
        default_storage.open(f"{stored}/{CONFIG_FILE}") as file,
    ):
        (folder / CONFIG_FILE).write_bytes(file.read())
        return read_scheme(folder)
