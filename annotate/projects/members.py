"""Joining a project, and leaving it."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from rest_framework.exceptions import PermissionDenied

from annotate.accounts.models import User
from annotate.accounts.services import digest_of, reset_secret
from annotate.config.api import ConflictError, localise
from annotate.messages import tr
from annotate.projects.access import ADMIN, has_role, visible_projects
from annotate.projects.models import Invitation, Member, Project, Role
from annotate.projects.signals import member_removed
from inference.errors import WenmaiError

INVITATION_LIFE = timedelta(days=7)
NOT_YOURS_TO_RESET = tr(
    "This person has rights outside your projects. A superuser can reset their password."
)


def open_invitations() -> QuerySet[Invitation]:
    """An admin's links end with their role, so that they cannot keep a way back in."""
    maker = Member.objects.filter(project=OuterRef("project"), user=OuterRef("created_by"))
    is_admins = Q(created_by__is_superuser=True) | Exists(maker.filter(role=ADMIN))
    return Invitation.objects.filter(is_admins, expires_at__gt=timezone.now())


def invite(project: Project, *, role: str, by: User) -> str:
    """The secret of a new link."""
    secret = secrets.token_hex(20)
    expires_at = timezone.now() + INVITATION_LIFE
    project.invitations.create(
        role=role, digest=digest_of(secret), created_by=by, expires_at=expires_at
    )
    return secret


def find_invitation(secret: str) -> Invitation:
    invitation = open_invitations().filter(digest=digest_of(secret)).first()
    if not invitation:
        raise _spent()
    return invitation


@transaction.atomic
def accept(invitation: Invitation, user: User) -> None:
    if has_role(user, invitation.project, Role.ANNOTATOR):
        raise ConflictError(
            tr("You are in this project already. The link is still good for someone else.")
        )
    # Two people who follow one link race here, and only one finds it.
    if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise _spent()
    invitation.project.members.create(user=user, role=invitation.role)


def set_role(member: Member, *, role: str) -> None:
    member.role = role
    member.save(update_fields=["role"])


@transaction.atomic
def remove(member: Member) -> None:
    """Their annotations stay. What they had not submitted goes back to the queue."""
    member_removed.send(Member, member=member)
    member.delete()


def start_reset(member: Member, *, by: User) -> str:
    """Whoever holds the link can become that person, so it must give `by` no new rights."""
    theirs = visible_projects(member.user)
    if not by.is_superuser and (
        member.user.is_superuser or not all(has_role(by, project, ADMIN) for project in theirs)
    ):
        raise PermissionDenied(localise(NOT_YOURS_TO_RESET))
    return reset_secret(member.user)


def _spent() -> WenmaiError:
    return WenmaiError(
        tr("This invitation has been used, withdrawn or has expired. Ask for a new one.")
    )
