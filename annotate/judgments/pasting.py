"""Pasted judgments that are stored under one name. Today each paste has a file name of its own."""

from annotate.formats.judgments.judgment import SENTENCES_PER_PART
from annotate.projects.documents import Json

SHARED_NAMES = ("pasted.jsonl:1", "粘贴.jsonl:1")


def stands_alone(content: Json) -> bool:
    """Whether it has such a name, and is a whole judgment in one item.

    The parts of a longer one have only that name in common, so they must keep to it.
    """
    is_only_part = content["part"] == 1 and len(content["sentences"]) < SENTENCES_PER_PART
    return content["document"] in SHARED_NAMES and is_only_part
