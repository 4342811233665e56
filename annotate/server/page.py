import secrets

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from annotate.config.middleware import HEADER, page_policy

NONCE = "{nonce}"  # as vite.config.ts leaves it in the page


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return JsonResponse({"status": "the database cannot be reached"}, status=503)
    return JsonResponse({"status": "ok"})


@require_safe
@never_cache
def page(request: HttpRequest, file: str = "index.html") -> HttpResponse:
    """The frontend's one page, which does its own routing, or else the API's reference."""
    nonce = secrets.token_urlsafe()
    html = (settings.FRONTEND / file).read_text(encoding="utf-8")
    return HttpResponse(html.replace(NONCE, nonce), headers={HEADER: page_policy(nonce)})
