"""Limits wrong passwords. Counting by address keeps a stranger from locking anyone out."""

from collections.abc import Callable
from datetime import timedelta

from django.utils import timezone
from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from annotate.accounts.models import LoginAttempt, User
from annotate.config.api import localise
from annotate.messages import tr

MINUTES = 15
PER_NAME, PER_ADDRESS = 10, 100
TOO_MANY = tr(
    "Too many wrong passwords. Wait {minutes} minutes, or ask an admin for a reset link.",
    minutes=MINUTES,
)


def limited(request: Request, username: str, check: Callable[[], User | None]) -> User | None:
    """The result of a password check, which is not made past the limits."""
    attempts = LoginAttempt.objects
    attempts.filter(created_at__lt=timezone.now() - timedelta(minutes=MINUTES)).delete()
    # It is counted before the check, or guesses sent together would all be let through.
    address = (BaseThrottle().get_ident(request) or "")[:100]
    attempt = attempts.create(username=username, address=address)
    from_there = attempts.filter(address=address)
    for_them = from_there.filter(username=username)
    if for_them.count() > PER_NAME or from_there.count() > PER_ADDRESS:
        attempt.delete()
        raise Throttled(detail=localise(TOO_MANY))
    if user := check():
        for_them.delete()
    return user
