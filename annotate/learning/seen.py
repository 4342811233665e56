"""Which items a new version and the active one can be compared on. It loads no model."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

import numpy as np
from django.core.files.storage import default_storage
from safetensors import SafetensorError, deserialize

from annotate.corpus.models import Item
from annotate.learning.checksums import WEIGHTS
from annotate.learning.groups import Groups
from annotate.learning.lineage import Lineage
from annotate.learning.models import ModelVersion
from annotate.learning.starters import for_retraining
from annotate.learning.versions import active_version
from annotate.projects.models import Project
from inference.fingerprints import is_among, is_mostly_among


def unseen(
    project: Project, items: Sequence[Item], groups: Groups, recipe: str | None
) -> set[Item]:
    """Those that the active version has not learned from, nor a starter that the run would take up.

    Revision ids identify corrected texts; a folder's fingerprints, those trained on elsewhere.
    """
    if not (active := active_version(project)):
        return set(items)
    lineage = Lineage(project, project.items.all())
    trained_on = frozenset[int]()
    with suppress(FileNotFoundError, SafetensorError):  # the run names a damaged model
        trained_on |= _trained_on(active.folder)
    if starter := for_retraining(project, recipe or active.recipe):
        trained_on |= _fingerprints((starter.folder / WEIGHTS).read_bytes())
    learned = groups.of_items(lineage.items_learned(active))
    known = {groups.twins.get(item.pk, item.pk) for item in items if _is_known(item, trained_on)}
    return {
        item
        for item in items
        if groups.of(item) not in learned and groups.twins.get(item.pk, item.pk) not in known
    }


def has_learned(version: ModelVersion, item: Item) -> bool:
    """As its folder says."""
    with suppress(FileNotFoundError, SafetensorError):
        return _is_known(item, _trained_on(version.folder))
    return False


def _is_known(item: Item, trained_on: frozenset[int]) -> bool:
    """A parser records whole texts, and a tagger sentences."""
    kind = item.project.get_kind()
    test = is_mostly_among if kind.models.model_kind == "tagger" else is_among
    return test(kind.files.outline(item.to_document())[1], trained_on)


@lru_cache(maxsize=4)
def _trained_on(stored: str) -> frozenset[int]:
    with default_storage.open(f"{stored}/{WEIGHTS}") as file:
        return _fingerprints(file.read())


def _fingerprints(weights: bytes) -> frozenset[int]:
    tensor = dict(deserialize(weights)).get("trained_on")  # type: ignore[no-untyped-call]
    return frozenset(np.frombuffer(tensor["data"], "<i8").tolist() if tensor else ())
