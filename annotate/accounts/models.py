import unicodedata
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models


def fold(username: str) -> str:
    return unicodedata.normalize("NFKC", username).casefold()


class User(AbstractUser):
    """A superuser can make projects, and is an admin of them all."""

    # Keeps "Ann" from joining beside "ann". Null for the later of two such older accounts.
    folded_name = models.TextField(unique=True, null=True, blank=True)

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding:
            self.folded_name = fold(self.username)
        super().save(*args, **kwargs)


class Token(models.Model):
    """Lets a script act as its owner."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.name} of {self.user}"


class LoginAttempt(models.Model):
    """A failed or unfinished login. In the database, so that every web process counts it."""

    username = models.CharField(max_length=150)
    address = models.CharField(max_length=100)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"{self.username} from {self.address}"


class Receipt(models.Model):
    """The answer to a request that had an Idempotency-Key, kept for a repeat of it."""

    digest = models.CharField(max_length=64, unique=True)  # of the caller, the path and the key
    status = models.PositiveSmallIntegerField(null=True)  # null while the request is under way
    body = models.TextField(default="")
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"receipt {self.pk}"
