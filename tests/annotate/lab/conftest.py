import pytest

from tests.support import services


@pytest.fixture(scope="package")
def postgres():
    if not services.ARE_INSTALLED:
        pytest.skip("PostgreSQL and Redis are not installed")
    with services.Postgres() as server:
        yield server


@pytest.fixture(scope="package")
def redis(postgres):
    with services.Redis() as server:
        yield server


@pytest.fixture(scope="module")
def shared(postgres, redis, tiny_starters):
    """The settings that every process of a new lab has."""
    redis.client.flushall()
    return tiny_starters | {
        "DATABASE_URL": postgres.new_database(),
        "CELERY_BROKER_URL": redis.url,
        "WENMAI_DEVICE": "cpu",
        "WENMAI_WORKER_TIMEOUT": "6",
    }
