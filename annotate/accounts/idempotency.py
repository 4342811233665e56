"""Makes any POST safe to repeat: with the same Idempotency-Key, it gets the first answer."""

import time
from contextlib import suppress
from datetime import timedelta

from django.db import Error
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone

from annotate.accounts.models import Receipt
from annotate.accounts.services import digest_of
from annotate.config.api import localise, outage_reason
from annotate.config.middleware import View
from annotate.messages import tr
from inference.errors import Message

KEPT_FOR = timedelta(hours=1)
ABANDONED_AFTER = timedelta(minutes=5)  # its process died before it answered
LOOKS, SECONDS_BETWEEN_LOOKS = 50, 0.1
UNDER_WAY = tr("The same request is still under way. Try again in a moment.")
SHOWN_ONCE = tr(
    "This was made already, and its secret cannot be shown twice. Withdraw it, and make another."
)


def answer_repeats(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        key = request.headers.get("Idempotency-Key")
        if request.method != "POST" or not key:
            return get_response(request)
        try:
            caller = request.user.pk or request.headers.get("Authorization")
            found = caller and _claim(digest_of(repr((caller, request.path, key))))
        except Error as error:
            return _refusal(outage_reason(error), 503)
        if isinstance(found, HttpResponse):
            return found
        response = get_response(request)
        if isinstance(found, Receipt):
            with suppress(Error):  # the request took effect, so its answer is still sent
                _keep(found, response)
        return response

    return middleware


def _claim(digest: str) -> Receipt | HttpResponse:
    """A new receipt, or else the stored answer of the first request with this key."""
    now = timezone.now()
    is_abandoned = Q(status=None, created_at__lt=now - ABANDONED_AFTER)
    Receipt.objects.filter(Q(created_at__lt=now - KEPT_FOR) | is_abandoned).delete()
    for _ in range(LOOKS):
        # Two clicks race here, and only one makes the row.
        receipt, is_new = Receipt.objects.get_or_create(digest=digest)
        if is_new:
            return receipt
        if receipt.status:
            return HttpResponse(receipt.body, "application/json", receipt.status)
        time.sleep(SECONDS_BETWEEN_LOOKS)
    return _refusal(UNDER_WAY, 503)


def _keep(receipt: Receipt, response: HttpResponse) -> None:
    row = Receipt.objects.filter(pk=receipt.pk)
    if response.status_code >= 400 or "no-store" in response.get("Cache-Control", ""):
        row.delete()  # nothing was made, so the key can be used again
        return
    if "secret" in (getattr(response, "data", None) or ()):  # those are never stored
        response = _refusal(SHOWN_ONCE, 409)
    row.update(status=response.status_code, body=response.text)


def _refusal(reason: Message, status: int) -> HttpResponse:
    return JsonResponse({"detail": localise(reason)}, status=status)
