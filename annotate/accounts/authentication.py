from drf_spectacular.authentication import SessionScheme
from rest_framework.authentication import SessionAuthentication
from rest_framework.request import Request

from annotate.accounts.models import User


class Session(SessionAuthentication):
    def authenticate_header(self, request: Request) -> str:
        """Makes "not logged in" a 401, which the browser can tell from "not allowed"."""
        return "Session"


class Scheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = "annotate.accounts.authentication.Session"


def user_of(request: Request) -> User:
    assert isinstance(request.user, User)
    return request.user
