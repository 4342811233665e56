"""People, their passwords and their tokens."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from rest_framework import exceptions

from annotate.accounts.models import LoginAttempt, User, fold
from annotate.messages import tr
from inference.errors import WenmaiError

MAX_TOKENS = 20
MAX_NAME_LENGTH = 150


def digest_of(secret: str) -> str:
    """What is stored of a generated secret, which is too long to guess and needs no salt."""
    return hashlib.sha256(secret.encode()).hexdigest()


def create_user(username: str, *, superuser: bool = False) -> tuple[User, str]:
    """A new person and their generated password, which is stored only as a hash."""
    password = secrets.token_hex(8)
    if twin := User.objects.filter(folded_name=fold(username)).first():
        name = twin.username
        raise WenmaiError(tr("There is already a person named {name}.", name=name))
    user = User.objects.create_user(username, password=password, is_superuser=superuser)
    return user, password


def stored_name(typed: str) -> str:
    """The name of the account that is meant, whatever its case and width. It may be nobody's."""
    users = User.objects.values_list("username", flat=True)
    found = users.filter(username=typed).first() or users.filter(folded_name=fold(typed)).first()
    return found or fold(typed)[:MAX_NAME_LENGTH]


def user_named(typed: str) -> User:
    if user := User.objects.filter(username=stored_name(typed)).first():
        return user
    raise WenmaiError(tr("There is nobody named {name}.", name=typed))


def register(username: str, password: str) -> User:
    user = User(username=username)
    try:
        with transaction.atomic():
            with _as_api_errors():
                user.full_clean(exclude=["password"], validate_unique=False)
            set_password(user, password)
    except IntegrityError:
        raise WenmaiError(tr("That user name is taken. If it is yours, log in first.")) from None
    return user


def set_password(user: User, password: str) -> None:
    """This ends the person's sessions."""
    with _as_api_errors():
        validate_password(password, user)
    user.set_password(password)
    user.save()


def reset_secret(user: User) -> str:
    """It works until the person logs in or sets a password, for three days at most."""
    return f"{user.pk}.{default_token_generator.make_token(user)}"


def user_to_reset(secret: str) -> User:
    number, _, token = secret.partition(".")
    user = User.objects.filter(pk=number, is_active=True).first() if number.isdecimal() else None
    if not (user and default_token_generator.check_token(user, token)):
        raise WenmaiError(tr("This link has been used or has expired. Ask an admin for a new one."))
    return user


@transaction.atomic
def reset_password(secret: str, password: str) -> User:
    """The old password may have been stolen, so the tokens go too."""
    user = user_to_reset(secret)
    set_password(user, password)
    user.tokens.all().delete()
    LoginAttempt.objects.filter(username=user.username).delete()
    return user


def create_token(user: User, *, name: str) -> str:
    if user.tokens.count() >= MAX_TOKENS:
        raise WenmaiError(
            tr("A person may have {limit} tokens. Revoke one first.", limit=MAX_TOKENS)
        )
    secret = f"wenmai_{secrets.token_hex(20)}"
    user.tokens.create(name=name, digest=digest_of(secret))
    return secret


@contextmanager
def _as_api_errors() -> Iterator[None]:
    """Django has translated its messages already."""
    try:
        yield
    except ValidationError as error:
        raise exceptions.ValidationError({"detail": " ".join(error.messages)}) from None
