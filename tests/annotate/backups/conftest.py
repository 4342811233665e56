import pytest

from tests.support import services


@pytest.fixture(scope="session")
def postgres():
    if not services.ARE_INSTALLED:
        pytest.skip("PostgreSQL and Redis are not installed")
    with services.Postgres() as server:
        yield server
