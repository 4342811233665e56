"""An admin tries a language model, turns it on, or turns it off."""

from django.conf import settings
from django.db import transaction

from annotate.accounts.models import User
from annotate.config.api import ConflictError
from annotate.jobs import services as jobs
from annotate.jobs.models import Job
from annotate.messages import tr
from annotate.opinions import selectors
from annotate.opinions.asking import ASK, active_jobs, request_drafts, require_idle
from annotate.opinions.models import Consent
from annotate.projects import log
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.projects.selectors import locked_project
from inference.errors import WenmaiError


def _agree(project: Project, host: str, token_limit: int | None) -> Consent:
    """`host` is the one that the admin was told of."""
    if not ((model := settings.LANGUAGE_MODEL) and project.get_kind().opinions):
        raise WenmaiError(tr("The operator has not set up a language model."))
    if host != model.host:
        raise ConflictError(tr("The texts would go to {host}. Reload the page.", host=model.host))
    fields: Json = {"token_limit": token_limit} if token_limit else {}
    if not selectors.consent_of(locked_project(project)):
        fields |= {"host": model.host, "model": model.name, "is_on": False}
    return Consent.objects.update_or_create(project=project, defaults=fields)[0]


@transaction.atomic
def start_trial(project: Project, user: User, *, host: str, token_limit: int | None = None) -> Job:
    consent = _agree(project, host, token_limit)
    if not selectors.finished(project).exists():
        raise WenmaiError(tr("A trial needs finished texts that are not in dev or test."))
    require_idle(project)
    said = tr("Tried the language model {model} at {host}.", model=consent.model, host=host)
    log.record(project, user, "language_model", said)
    return jobs.enqueue(ASK, project.pk, params={"is_trial": True}, user=user)


@transaction.atomic
def turn_on(
    project: Project, user: User, *, host: str, token_limit: int | None = None, again: bool = False
) -> None:
    """With `again`, texts whose answers were dropped are asked about once more."""
    consent = _agree(project, host, token_limit)
    if not consent.is_on:
        said = tr("Turned on the language model {model} at {host}.", model=consent.model, host=host)
        log.record(project, user, "language_model", said)
        consent.is_on = True
        consent.save(update_fields=["is_on"])
    if again:
        selectors.dropped(project).delete()
    request_drafts(project)


@transaction.atomic
def turn_off(project: Project, user: User) -> None:
    """The opinions that it has given stay."""
    if Consent.objects.filter(project=locked_project(project), is_on=True).update(is_on=False):
        log.record(project, user, "language_model", tr("Turned off the language model."))
    for job in active_jobs(project):
        jobs.cancel(job)
