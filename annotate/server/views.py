from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        connection.ensure_connection()
    except Error:
        return JsonResponse({"status": "the database cannot be reached"}, status=503)
    return JsonResponse({"status": "ok"})


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    """The frontend's one page, which does its own routing."""
    return HttpResponse((settings.FRONTEND / "index.html").read_bytes())
