"""What an import left out of its texts, kept so that a lead can see it."""

from django.db.models import QuerySet

from annotate.corpus.models import Omissions, TextVersion
from annotate.corpus.pieces import all_pieces
from annotate.formats.left_out import LeftOut
from annotate.projects.corrections import masked, masks_in
from annotate.projects.documents import Document, Json
from annotate.projects.models import Project

QUOTED_LENGTH = 100  # of a stretch that the item itself still shows in grey


def left_out_of(document: Document) -> list[LeftOut]:
    return [*document.left_out, *(document.sheet.unchosen if document.sheet else ())]


def pieces_of(document: Document) -> list[Json]:
    unchosen = document.sheet.unchosen if document.sheet else ()
    return [piece_of(one) for one in document.left_out] + [
        piece_of(one) | {"text": one.text[:QUOTED_LENGTH], "is_in_item": True} for one in unchosen
    ]


def piece_of(left_out: LeftOut) -> Json:
    return left_out.to_dict() | {"length": len(left_out.text), "is_in_item": False}


def omissions_of(project: Project, job: int | None) -> QuerySet[Omissions]:
    rows = Omissions.objects.filter(item__project=project)
    if job:
        rows = rows.filter(item__batch__job=job)
    return rows.select_related("item").order_by("item")


def shown_pieces(omissions: Omissions) -> list[Json]:
    """A name that has been masked in the text, in whichever piece of it, is masked here too."""
    versions = TextVersion.objects.filter(item__in=all_pieces(omissions.item)).order_by("pk")
    made = masks_in(step for steps in versions.values_list("steps", flat=True) for step in steps)
    masks = list({(mask["old"], mask["new"]): mask for mask in made}.values())
    return [piece | {"text": masked(piece["text"], masks)} for piece in omissions.pieces]
