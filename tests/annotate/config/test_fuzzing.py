"""schemathesis on every operation of the API, with requests that fit its schema and that do not."""

import json
from contextlib import contextmanager

import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from annotate.accounts.models import User
from annotate.corpus.uploads import store_upload
from annotate.projects.members import invite
from tests.support.api import release, run_jobs, save
from tests.support.files import as_upload
from tests.support.texts import PLAIN

pytestmark = pytest.mark.django_db

CSRF = "a" * 32


@contextmanager
def one_connection():
    """As Django's test client does, so that requests stay inside the test's transaction."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    try:
        yield
    finally:
        for signal in (request_started, request_finished):
            signal.connect(close_old_connections)


def test_no_request_gets_a_server_error(project, item, annotator, join):
    owner = join("owner", is_superuser=True)
    run_jobs()
    save(annotator, item, submit=True)
    release(owner, project, "mcdtb")
    secret = invite(project, role="annotator", by=owner.user)
    rows = {
        "projects": project,
        "items": item,
        "revisions": project.items.get().final,
        "members": project.members.get(),
        "invitations": project.invitations.get(),
        "uploads": store_upload(project, [as_upload("a.txt", PLAIN)]),
        "models": project.model_versions.get(),
        "jobs": project.releases.get().job,
        "tokens": User(pk=1),
    }
    real = {"secret": secret, "name": "work"}
    cookies = {"wenmai_session": owner.session.session_key, "wenmai_csrf": CSRF}
    schema = schemathesis.openapi.from_dict(
        json.loads(owner.get("/api/schema/?format=json").content)
    )
    app, statuses = get_wsgi_application(), set()

    for operation in (found.ok() for found in schema.get_all_operations()):
        cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)
        has_input = len(operation.body) + len(operation.query) > 0

        @settings(
            max_examples=settings().max_examples // (3 if has_input else 20),
            suppress_health_check=list(HealthCheck),
            phases=[Phase.generate],
        )
        @given(cases, st.integers(0, 7))
        def send(case, dice):
            if dice < 7:  # most requests name a row that exists
                row = rows.get(case.path.split("/")[2])
                known = real | {"id": row and row.pk}
                case.path_parameters = {key: known[key] for key in case.path_parameters}
            with one_connection(), transaction.atomic():
                headers = {"X-CSRFToken": CSRF}
                answer = case.call(app=app, cookies=cookies, headers=headers)
                transaction.set_rollback(True)
            statuses.add(answer.status_code)
            # No worker runs here, which the route that waits for one says with 503.
            is_unserved = answer.status_code == 503 and case.path == "/api/models/{id}/labels/"
            case.validate_response(
                answer,
                checks=[
                    response_schema_conformance,
                    *([] if is_unserved else [not_a_server_error]),
                ],
            )

        send()
    assert statuses >= {200, 201, 202, 204, 400, 404, 409}
