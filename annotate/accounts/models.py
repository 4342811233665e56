from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """A superuser can make projects, and is an admin of them all."""


class Token(models.Model):
    """Lets a script act as its owner."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.name} of {self.user}"


class LoginAttempt(models.Model):
    """One that has not succeeded. In the database, so that every web process counts it."""

    username = models.CharField(max_length=150)
    address = models.CharField(max_length=100)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"{self.username} from {self.address}"
