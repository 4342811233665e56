from annotate.projects.models.items import Item, ItemStatus, SettledBy, Upload
from annotate.projects.models.projects import Invitation, Member, Project, Role
from annotate.projects.models.work import Annotation, Assignment, Note, Revision

__all__ = [
    "Annotation", "Assignment", "Invitation", "Item", "ItemStatus", "Member", "Note", "Project",
    "Revision", "Role", "SettledBy", "Upload",
]  # fmt: skip
