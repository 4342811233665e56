"""An operator's list of accounts, and closing one."""

from collections import defaultdict
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count

from annotate.accounts.models import User
from annotate.accounts.services import reset_secret
from annotate.config.api import ConflictError
from annotate.messages import tr
from annotate.projects import log
from annotate.projects.access import visible_projects
from annotate.projects.models import Invitation, Member
from annotate.projects.signals import member_removed


@dataclass(frozen=True)
class Account:
    user: User
    roles: list[Member]
    tokens: int


def accounts() -> list[Account]:
    """The open ones first, and then by name."""
    roles = defaultdict(list)
    for member in Member.objects.select_related("project").order_by("project"):
        roles[member.user_id].append(member)
    users = User.objects.annotate(token_count=Count("tokens")).order_by("-is_active", "username")
    return [Account(user, roles[user.pk], user.token_count) for user in users]


@transaction.atomic
def close(user: User, *, by: User | None) -> None:
    """Ends its logins, tokens, links and roles, and frees its texts. Its work stays."""
    # Two superusers who close each other race here, and the second is refused.
    operators = User.objects.filter(is_superuser=True).order_by("pk")
    if list(operators.select_for_update(no_key=True)) == [user]:
        raise ConflictError(tr("This is the only superuser, so the account cannot be closed."))
    if user == by:
        raise ConflictError(tr("You cannot close your own account. Ask another superuser."))
    for project in visible_projects(user).order_by("pk"):
        # A superuser can hold texts without being a member.
        member_removed.send(Member, member=Member(project=project, user=user))
        if project.members.filter(user=user).delete()[0]:
            log.record(project, by, "close", tr("Closed the account of {name}.", name=str(user)))
    Invitation.objects.filter(created_by=user).delete()
    user.tokens.all().delete()
    user.is_active = user.is_superuser = False
    user.set_unusable_password()  # which ends its sessions and reset links, even if it is reopened
    user.save()


def reopen(user: User) -> str:
    """With no password and no role. Returns the secret of a link at which to set a password."""
    if user.is_active:
        raise ConflictError(tr("This account is open already."))
    user.is_active = True
    user.save(update_fields=["is_active"])
    return reset_secret(user)
