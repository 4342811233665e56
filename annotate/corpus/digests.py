"""The digest by which a document's exact duplicates are found."""

import hashlib
import json
from collections.abc import Collection

from annotate.corpus.models import LaterDigest
from annotate.projects.documents import Document
from annotate.projects.models import Project


def digest_of(document: Document) -> str:
    identity = json.dumps(document.identity or document.content, sort_keys=True)
    return hashlib.sha256(identity.encode()).hexdigest()


def items_by_digest(project: Project, digests: Collection[str]) -> dict[str, int]:
    """The id of the item that was imported with each digest, or was later corrected to it."""
    later = LaterDigest.objects.filter(digest__in=digests)
    # Filtered here, so that the database starts from the digests and not from the project.
    rows = later.values_list("digest", "item", "item__project")
    found = {digest: item for digest, item, owner in rows if owner == project.pk}
    return found | dict(project.items.filter(digest__in=digests).values_list("digest", "pk"))
