from typing import Any

from django.contrib.auth import authenticate, login, logout
from django.middleware.csrf import get_token
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import BaseThrottle, ScopedRateThrottle
from rest_framework.views import APIView

from annotate.accounts.models import User
from annotate.config.api import ErrorSerializer, validated
from inference.errors import WenmaiError


class UserSerializer(serializers.ModelSerializer[User]):
    class Meta:
        model = User
        fields = read_only_fields = ("id", "username", "is_superuser")


class SessionSerializer(serializers.Serializer[Any]):
    user = UserSerializer(allow_null=True)
    csrf_token = serializers.CharField(help_text="Send it as X-CSRFToken with every write.")


class LoginSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    password = serializers.CharField(trim_whitespace=False)


class SessionView(APIView):
    permission_classes = (AllowAny,)
    throttle_scope = "login"

    def get_throttles(self) -> list[BaseThrottle]:
        return [ScopedRateThrottle()] if self.request.method == "POST" else []

    @extend_schema(responses=SessionSerializer)
    def get(self, request: Request) -> Response:
        """Who is logged in."""
        user = request.user if request.user.is_authenticated else None
        return Response(SessionSerializer({"user": user, "csrf_token": get_token(request)}).data)

    @extend_schema(
        request=LoginSerializer, responses={200: SessionSerializer, 400: ErrorSerializer}
    )
    def post(self, request: Request) -> Response:
        """Log in."""
        user = authenticate(request, **validated(LoginSerializer, request.data))
        if user is None:
            raise WenmaiError("The user name or password is wrong.", "用户名或密码错误。")
        login(request, user)
        return self.get(request)

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Log out."""
        logout(request)
        return Response(status=204)
