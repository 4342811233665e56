"""What every API view shares: one shape for errors, and one for pages."""

import errno
import logging
import shutil
import sqlite3
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.exceptions import TooManyFilesSent
from django.db import DatabaseError, InterfaceError, OperationalError, connection
from django.http import Http404, HttpRequest, JsonResponse
from django.utils.translation import get_language
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.pagination import PageNumberPagination
from rest_framework.response import Response
from rest_framework.views import exception_handler

from annotate.messages import tr
from inference.errors import Message, WenmaiError

UNAVAILABLE = tr(
    "The server cannot reach its database or its files just now. Try again in a moment."
)
NO_SPACE = tr("There is no space left on the disk. Free some, and try again.")
SERVER_ERROR = tr("An unexpected error occurred. The server's log has the details.")
LEAST_ROOM = 2**20  # bytes, below which SQLite cannot count on writing
POSTGRESQL_DISK_FULL = "53100"

logger = logging.getLogger(__name__)


def is_outage(error: Exception) -> bool:
    """Whether the database is down, locked or full."""
    # psycopg2 raises the base class itself if the server dies in the middle of a query.
    return type(error) in (OperationalError, InterfaceError, DatabaseError)


def is_disk_full(error: Exception) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    if not is_outage(error):
        return False
    # The rollback that follows may fail too, and hide the first error.
    cause: BaseException | None = error
    while cause := cause and cause.__context__:
        code = getattr(cause, "sqlite_errorcode", None) or getattr(cause, "pgcode", None)
        if code in (sqlite3.SQLITE_FULL, POSTGRESQL_DISK_FULL):
            return True
    return sqlite_lacks_room()  # when it cannot grow its shared memory, it says "disk I/O error"


def sqlite_lacks_room() -> bool:
    with suppress(OSError):
        if connection.vendor == "sqlite":
            return shutil.disk_usage(connection.settings_dict["NAME"]).free < LEAST_ROOM
    return False


def outage_reason(error: Exception) -> Message:
    return NO_SPACE if is_disk_full(error) else UNAVAILABLE


class ConflictError(WenmaiError):
    """The request was made for a state that has since changed."""


class ErrorSerializer(serializers.Serializer[Any]):
    detail = serializers.CharField(help_text="The reason, in the language of Accept-Language.")


class MessageSerializer(serializers.Serializer[Any]):
    en = serializers.CharField()
    zh = serializers.CharField()


class Pages(PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 1000


def validated(
    serializer: type[serializers.Serializer[Any]], data: Any, *, partial: bool = False
) -> dict[str, Any]:
    form = serializer(data=data, partial=partial)
    form.is_valid(raise_exception=True)
    return dict(form.validated_data)


def localise(message: Message) -> str:
    return message["zh" if get_language() == "zh-hans" else "en"]


def handle_error(error: Exception, context: dict[str, Any]) -> Response | None:
    """Every error body has a "detail". One about the request's fields has "fields" too."""
    if is_outage(error) or isinstance(error, OSError):
        logger.error("The database or the storage failed", exc_info=error)
        return Response({"detail": localise(outage_reason(error))}, status=503)
    if isinstance(error, Http404):
        error = NotFound()  # Django's own text names a model class, in English
    if isinstance(error, TooManyFilesSent):
        limit = settings.DATA_UPLOAD_MAX_NUMBER_FILES
        error = WenmaiError(
            tr("An upload may hold {limit} files. Put more than that in a zip.", limit=limit)
        )
    if isinstance(error, WenmaiError):
        status = 409 if isinstance(error, ConflictError) else 400
        return Response({"detail": localise(error.message)}, status=status)
    response = exception_handler(error, context)
    if response and "detail" not in response.data:
        response.data = {"detail": summarise(response.data), "fields": response.data}
    return response


def server_error(request: HttpRequest) -> JsonResponse:
    """For an error that `handle_error` does not know. Django logs it."""
    return JsonResponse({"detail": localise(SERVER_ERROR)}, status=500)


def summarise(errors: Any) -> str:
    if isinstance(errors, dict):
        return " ".join(f"{field}: {summarise(inner)}" for field, inner in errors.items())
    return " ".join(map(summarise, errors)) if isinstance(errors, list) else str(errors)
