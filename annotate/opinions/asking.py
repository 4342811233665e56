"""The job that asks a language model about unstarted texts or, in a trial, finished ones."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.dispatch import receiver

from annotate.config.api import ConflictError
from annotate.corpus.editions import NewEdition, text_changed
from annotate.corpus.models import Item
from annotate.corpus.predictions import add_opinions, source_named
from annotate.corpus.selectors import in_chunks, locked
from annotate.jobs import services as jobs
from annotate.jobs.models import ACTIVE, Job
from annotate.jobs.report import Report
from annotate.jobs.types import JobType, register
from annotate.learning.groups import Groups
from annotate.learning.predicting import PREDICT, draft_again, predictions_made
from annotate.learning.seen import has_learned
from annotate.learning.versions import active_version
from annotate.messages import tr
from annotate.opinions import selectors
from annotate.opinions.answers import StoredAnswers, folder_of
from annotate.opinions.drafting import Draft, Drafter, Text
from annotate.opinions.models import Consent, Dropped
from annotate.opinions.prompts import Finished, Prompts
from annotate.opinions.trust import fair_prediction, request_fit
from annotate.projects.documents import Json
from annotate.projects.guideline import current_guideline
from annotate.projects.models import Project
from annotate.projects.selectors import locked_project
from inference.errors import WenmaiError
from inference.progress import Progress

TRIAL_TEXTS = 20
MAX_EXAMPLES = 500  # the latest finished texts, which are searched for similar ones


def active_jobs(project: Project) -> QuerySet[Job]:
    return project.jobs.filter(kind=ASK.name, status__in=ACTIVE)


@receiver(predictions_made)
def request_drafts(project: Project, **_: Any) -> None:
    """After the local model, whose tree says where a long text is divided."""
    consent = selectors.consent_of(project)
    if consent and consent.is_on and consent.tokens < consent.token_limit:
        with transaction.atomic():
            is_idle = not active_jobs(locked_project(project)).exists()
            if is_idle and selectors.to_draft(project).exists():
                jobs.enqueue(ASK, project.pk)


@receiver(text_changed)
def forget_answers(project: Project, editions: Sequence[NewEdition], **_: Any) -> None:
    """They may hold a name that is now masked."""
    for one in editions if Consent.objects.filter(project=project).exists() else ():
        StoredAnswers(folder_of(one.item)).clear()


class _Asking:
    def __init__(self, job: Job, progress: Progress, consent: Consent, report: Report) -> None:
        self._job, self._progress, self._consent = job, progress, consent
        self._project = project = job.project
        self._kind, self._groups, self.report = project.get_kind(), Groups(project), report
        self._examples = selectors.examples(project, self._groups)
        self._editions: dict[int, int] = {}  # of the examples, as the prompts have them
        self._done = self._total = self._counted = 0
        model, rules = settings.LANGUAGE_MODEL, self._kind.opinions
        assert model
        assert rules
        guideline = current_guideline(project).text
        prompts = Prompts(rules, guideline, self._finished(), examples=model.examples)
        self._drafter = Drafter(model, rules, prompts, budget=self._budget())

    def _finished(self) -> Iterator[Finished]:
        items = self._project.items.select_related("final")
        for pk in self._examples[:MAX_EXAMPLES]:
            item = items.get(pk=pk)
            if item.final and item.final.edition == item.edition:
                self._editions[pk] = item.edition
                yield Finished(pk, item.content, item.final.labels_in(self._project))

    def _budget(self) -> int:
        return self._consent.token_limit - self._consent.tokens + self._counted

    def trial_texts(self) -> QuerySet[Item]:
        """The same ones each time: first those that the local model has not learned."""
        active, allowed = active_version(self._project), set(self._examples)
        ids = selectors.finished(self._project).order_by("digest").values_list("pk", flat=True)
        items = [
            self._project.items.get(pk=pk) for pk in islice(filter(allowed.__contains__, ids), 200)
        ]
        items.sort(key=lambda item: bool(active and has_learned(active, item)))
        return selectors.to_try(self._project, [item.pk for item in items[:TRIAL_TEXTS]])

    def ask_about(self, items: QuerySet[Item]) -> None:
        self._total = items.count()
        try:
            self._tick()
            for draft in self._drafter.draft(self._texts(items), self._tick):
                self._store(draft)
                self._done += 1
        finally:
            self._count_tokens()
            self._consent.refresh_from_db()
        self.report.counts["tokens"] += self._drafter.tokens

    def _texts(self, items: QuerySet[Item]) -> Iterator[Text]:
        """Each is looked up just before it is sent, and so are its examples."""
        for item in in_chunks(items, size=1):
            local = fair_prediction(self._job, item, self._progress) if item.final_id else None
            local = local or item.prediction
            result = local.result_in(self._project) if local else None
            start = self._kind.start_from(item.content, result)
            now = selectors.finished(self._project).filter(pk__in=list(self._editions))
            group = self._groups.of(item)
            allowed = {
                pk
                for pk, edition in now.values_list("pk", "edition")
                if edition == self._editions[pk] and self._groups.by_item[pk] != group
            }
            yield Text(item, item.content, start, allowed, StoredAnswers(folder_of(item)))

    def _count_tokens(self) -> None:
        if new := self._drafter.tokens - self._counted:
            Consent.objects.filter(pk=self._consent.pk).update(tokens=F("tokens") + new)
            self._counted += new

    def _tick(self) -> None:
        self._count_tokens()
        self._consent.refresh_from_db()
        self._drafter.budget = self._budget()
        self._progress("ask", self._done, max(self._done, self._total))

    @transaction.atomic
    def _store(self, draft: Draft) -> None:
        project, asked = locked_project(self._project), draft.subject
        source = source_named(project, self._consent.model, is_language_model=True)
        if (item := locked(asked)).edition == asked.edition:
            if draft.labels:
                # Under the scheme that it was asked with, which may have changed since.
                add_opinions(self._project, source, {item: draft.labels})
                draft_again(item)
            else:
                Dropped.objects.create(item=item, source=source, edition=item.edition)
            self.report.counts["drafted" if draft.labels else "dropped"] += 1
            for fault in draft.faults:
                self.report.note(item.source, "dropped", fault)
        transaction.on_commit(StoredAnswers(folder_of(item)).clear)


def _run(job: Job, progress: Progress) -> Report:
    project, is_trial = job.project, job.params.get("is_trial")
    consent = selectors.consent_of(project)
    if not (consent and (consent.is_on or is_trial)):
        raise WenmaiError(
            tr(
                "Nothing was sent: the language model is turned off, or this worker has another "
                "WENMAI_LLM_URL or WENMAI_LLM_MODEL than the one that was agreed to."
            )
        )
    report = Report()
    try:
        if is_trial:
            asking = _Asking(job, progress, consent, report)
            asking.ask_about(asking.trial_texts())
        # Texts that come meanwhile wait for another round, which knows their near-duplicates.
        while consent.is_on and (last := _ready(project).order_by("pk").last()):
            _Asking(job, progress, consent, report).ask_about(
                _ready(project).filter(pk__lte=last.pk)
            )
    finally:
        request_fit(project)
    return report


def _ready(project: Project) -> QuerySet[Item]:
    """While the local model is at work, only those that it has done."""
    is_busy = project.jobs.filter(kind=PREDICT.name, status__in=ACTIVE).exists()
    items = selectors.to_draft(project)
    return items.exclude(prediction=None) if is_busy else items


def require_idle(project: Project) -> None:
    """Two jobs at once would pay for the same texts."""
    if active_jobs(locked_project(project)).exists():
        raise ConflictError(tr("The language model is being asked already."))


def _retry_params(job: Job) -> Json:
    require_idle(job.project)
    return dict(job.params)


ASK = register(JobType(name="ask", queue="ask", run=_run, retry_params=_retry_params))
