from drf_spectacular.authentication import SessionScheme, TokenScheme
from rest_framework.authentication import SessionAuthentication, TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from annotate.accounts.models import Token, User
from annotate.accounts.services import digest_of


class Session(SessionAuthentication):
    def authenticate_header(self, request: Request) -> str:
        """Makes "not logged in" a 401, which the browser can tell from "not allowed"."""
        return "Session"


class Scheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = "annotate.accounts.authentication.Session"


class Bearer(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        if token := Token.objects.filter(digest=digest_of(key), user__is_active=True).first():
            return token.user, token
        raise AuthenticationFailed


class BearerScheme(TokenScheme):  # type: ignore[no-untyped-call]
    target_class = "annotate.accounts.authentication.Bearer"


def user_of(request: Request) -> User:
    assert isinstance(request.user, User)
    return request.user
