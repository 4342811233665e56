import secrets

from annotate.accounts.models import User


def create_user(username: str, *, superuser: bool = False) -> tuple[User, str]:
    """A new person and their generated password, which is stored only as a hash."""
    password = secrets.token_hex(8)
    user = User.objects.create_user(username, password=password, is_superuser=superuser)
    return user, password
