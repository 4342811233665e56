"""A transaction that deletes texts runs alone, so it cannot deadlock or miss a new row.

SQLite runs one writer at a time. On PostgreSQL every writer first shares one advisory lock, which a
removal takes for itself. Readers wait for nothing.
"""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

KEY = int.from_bytes(b"wenmai")
EXCLUSIVE = f"SELECT pg_advisory_xact_lock({KEY})"
SHARED = f"SELECT pg_advisory_xact_lock_shared({KEY})"
LOCKS_ROWS = re.compile(r"^(INSERT|UPDATE|DELETE) | FOR (NO KEY )?UPDATE\b")

logger = logging.getLogger(__name__)


@contextmanager
def _holding(lock: str) -> Iterator[None]:
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute(lock)
        yield


@contextmanager
def alone() -> Iterator[None]:
    """A transaction beside which nothing else writes. Do not open it inside one that has."""
    with _holding(EXCLUSIVE):
        yield


def _share_the_lock(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    """Statements that are sent together are one transaction, even in autocommit."""
    return execute(f"{SHARED}; {sql}" if LOCKS_ROWS.search(sql) else sql, *rest)


@receiver(connection_created)
def _wrap_statements(connection: BaseDatabaseWrapper, **_: Any) -> None:
    if connection.vendor == "postgresql" and _share_the_lock not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _share_the_lock)


class RetryAfterRemoval(MiddlewareMixin):
    """A row that a view has read may be gone when it reads on, or when its turn to write comes.

    The view then runs once more, while nothing can be removed. It answers as if it had been asked
    just after the removal: with 404, or without that text. An error of another cause comes again.
    """

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        view = request.resolver_match
        if not (view and isinstance(error, ObjectDoesNotExist | IntegrityError | LookupError)):
            return None
        logger.info("Running %s again after %s", view.route, type(error).__name__)
        with _holding(SHARED):
            response: HttpResponseBase = view.func(request, *view.args, **view.kwargs)
        return response
