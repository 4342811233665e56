"""Refuses an oversized request from its header, before any of it is read."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse

from annotate.config.api import localise
from annotate.formats.zips import MB
from inference.errors import Message

MAX_UPLOAD_SIZE = 200 * MB
MAX_JSON_SIZE = 2 * MB

View = Callable[[HttpRequest], HttpResponse]


def limit_request_size(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        is_upload = request.path.endswith(("/imports/", "/uploads/"))
        limit = MAX_UPLOAD_SIZE if is_upload else MAX_JSON_SIZE
        length = request.META.get("CONTENT_LENGTH", "")
        if length.isdecimal() and int(length) > limit:
            reason = Message(
                en=f"The request is over {limit // MB} MB. Send it in parts.",
                zh=f"请求超过 {limit // MB} MB，请分批发送。",
            )
            return JsonResponse({"detail": localise(reason)}, status=413)
        return get_response(request)

    return middleware
