from django.contrib.auth import authenticate, login, logout, update_session_auth_hash
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import ScopedRateThrottle
from rest_framework.views import APIView

from annotate.accounts import serializers, services, throttle
from annotate.accounts.authentication import Session, user_of
from annotate.accounts.models import User
from annotate.accounts.serializers import SecretSerializer, SessionSerializer, TokenSerializer
from annotate.config.api import ErrorSerializer, validated
from annotate.messages import tr
from inference.errors import WenmaiError


def session_of(request: Request) -> Response:
    user = request.user if request.user.is_authenticated else None
    return Response(SessionSerializer({"user": user, "csrf_token": get_token(request)}).data)


def _check(request: Request, username: str, password: str) -> User | None:
    username = services.stored_name(username)  # so that all its spellings share one limit
    return throttle.limited(
        request, username, lambda: authenticate(request, username=username, password=password)
    )


class SessionView(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(responses=SessionSerializer)
    def get(self, request: Request) -> Response:
        """Who is logged in."""
        return session_of(request)

    @extend_schema(
        request=serializers.LoginSerializer,
        responses={200: SessionSerializer, 400: ErrorSerializer, 429: ErrorSerializer},
    )
    def post(self, request: Request) -> Response:
        """Log in."""
        user = _check(request, **validated(serializers.LoginSerializer, request.data))
        if user is None:
            raise WenmaiError(tr("The user name or password is wrong."))
        login(request, user)
        return session_of(request)

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Log out."""
        logout(request)
        return Response(status=204)


class SessionOnlyView(APIView):
    # No tokens here: a stolen one could make another, or change the password.
    authentication_classes = (Session,)


class SecretLinkView(SessionOnlyView):
    # For whoever holds a link's secret.
    permission_classes = (AllowAny,)
    throttle_classes = (ScopedRateThrottle,)
    throttle_scope = "link"


class Password(SessionOnlyView):
    @extend_schema(
        request=serializers.PasswordChangeSerializer, responses={204: None, 400: ErrorSerializer}
    )
    def post(self, request: Request) -> Response:
        """Change one's password, which ends one's other sessions."""
        user, form = user_of(request), validated(serializers.PasswordChangeSerializer, request.data)
        if not _check(request, user.username, form["current"]):
            raise WenmaiError(tr("The current password is wrong."))
        services.set_password(user, form["password"])
        update_session_auth_hash(request, user)
        return Response(status=204)


class Reset(SecretLinkView):
    @extend_schema(responses={200: serializers.UserSerializer, 400: ErrorSerializer})
    def get(self, request: Request, secret: str) -> Response:
        """Whose password this link resets."""
        return Response(serializers.UserSerializer(services.user_to_reset(secret)).data)

    @extend_schema(
        request=serializers.NewPasswordSerializer,
        responses={200: SessionSerializer, 400: ErrorSerializer},
    )
    def post(self, request: Request, secret: str) -> Response:
        """Set the password, and log in."""
        form = validated(serializers.NewPasswordSerializer, request.data)
        login(request, services.reset_password(secret, form["password"]))
        return session_of(request)


class TokenList(SessionOnlyView):
    @extend_schema(responses=TokenSerializer(many=True))
    def get(self, request: Request) -> Response:
        return Response(TokenSerializer(user_of(request).tokens.order_by("pk"), many=True).data)

    @extend_schema(request=TokenSerializer, responses={201: SecretSerializer, 400: ErrorSerializer})
    def post(self, request: Request) -> Response:
        """A new token, to send as `Authorization: Bearer SECRET`."""
        form = validated(TokenSerializer, request.data)
        return Response({"secret": services.create_token(user_of(request), **form)}, status=201)


class TokenDetail(SessionOnlyView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        get_object_or_404(user_of(request).tokens, pk=pk).delete()
        return Response(status=204)


urlpatterns = [
    path("session/", SessionView.as_view()),
    path("password/", Password.as_view()),
    path("reset/<str:secret>/", Reset.as_view()),
    path("tokens/", TokenList.as_view()),
    path("tokens/<int:pk>/", TokenDetail.as_view()),
]
