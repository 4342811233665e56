"""Limits on a request's size, and the content security policy."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse

from annotate.config.api import localise
from annotate.formats.zips import MB
from annotate.messages import tr
from inference.errors import Message

MAX_UPLOAD_SIZE = 200 * MB
MAX_MODEL_SIZE = 2048 * MB
MAX_JSON_SIZE = 2 * MB
BY_ENDING = {"imports": MAX_UPLOAD_SIZE, "uploads": MAX_UPLOAD_SIZE, "models": MAX_MODEL_SIZE}

View = Callable[[HttpRequest], HttpResponse]
HEADER = "Content-Security-Policy"
NOTHING = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'"


def limit_request_size(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        limit = BY_ENDING.get(request.path.removesuffix("/").rpartition("/")[2], MAX_JSON_SIZE)
        length = request.META.get("CONTENT_LENGTH", "")
        if length.isdecimal() and int(length) > limit:
            return JsonResponse({"detail": localise(_too_large(limit))}, status=413)
        return get_response(request)

    return middleware


def _too_large(limit: int) -> Message:
    size = limit // MB
    if limit == MAX_MODEL_SIZE:
        return tr(
            "The model is over {size} MB. Add it on the server, with `wenmai models --upload`.",
            size=size,
        )
    return tr("The request is over {size} MB. Send it in parts.", size=size)


def page_policy(nonce: str) -> str:
    """The nonce admits the style elements that the component library writes."""
    return (
        f"{NOTHING}; script-src 'self'; style-src 'self' 'nonce-{nonce}'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'self'"
    )


def allow_nothing_by_default(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault(HEADER, NOTHING)
        return response

    return middleware
