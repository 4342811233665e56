from django.contrib.auth.models import AbstractUser


class User(AbstractUser):
    """A superuser can make projects, and is an admin of them all."""
