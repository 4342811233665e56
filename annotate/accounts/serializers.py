from typing import Any

from rest_framework import serializers

from annotate.accounts.models import Token, User

MAX_PASSWORD_LENGTH = 1000


def password_field() -> serializers.CharField:
    return serializers.CharField(trim_whitespace=False, max_length=MAX_PASSWORD_LENGTH)


class UserSerializer(serializers.ModelSerializer[User]):
    class Meta:
        model = User
        fields = read_only_fields = ("id", "username", "is_superuser")


class SessionSerializer(serializers.Serializer[Any]):
    user = UserSerializer(allow_null=True)
    csrf_token = serializers.CharField(help_text="Send it as X-CSRFToken with every write.")


class LoginSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=150)
    password = password_field()


class NewPasswordSerializer(serializers.Serializer[Any]):
    password = password_field()


class PasswordChangeSerializer(NewPasswordSerializer):
    current = password_field()


class TokenSerializer(serializers.ModelSerializer[Token]):
    class Meta:
        model = Token
        fields = ("id", "name", "created_at")


class SecretSerializer(serializers.Serializer[Any]):
    secret = serializers.CharField(help_text="It is shown only this once.")
