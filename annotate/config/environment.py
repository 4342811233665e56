"""Reads the settings that have a form, and says what is wrong with one that does not keep to it."""

import os
import secrets
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from annotate.formats.zips import MB


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def folder(name: str, default: Path | str) -> Path:
    return Path(text(name) or default).expanduser().resolve()


def number(name: str, default: int, *, least: int) -> int:
    value = text(name) or str(default)
    if not value.isdecimal() or int(value) < least:
        raise ImproperlyConfigured(f"{name} is “{value}”. Set it to a whole number from {least}.")
    return int(value)


def address(name: str, *schemes: str, example: str) -> SplitResult | None:
    """Its error does not repeat the value, which may hold a password."""
    if not text(name):
        return None
    try:
        parts = urlsplit(text(name))
        if parts.scheme in schemes and parts.port != 0 and (parts.netloc or parts.path[:1] == "/"):
            return parts
    except ValueError:
        pass
    raise ImproperlyConfigured(
        f"{name} is not an address like {example}. Percent-encode any / ? or # in a password."
    )


def public_url() -> SplitResult | None:
    url = address("WENMAI_URL", "https", "http", example="https://wenmai.example.org")
    if url and (url.path.strip("/") or not url.hostname):
        raise ImproperlyConfigured(
            "WENMAI_URL must be a host name without a path, like https://wenmai.example.org."
        )
    return url


@dataclass(frozen=True, kw_only=True)
class LanguageModel:
    url: str = field(repr=False)  # it may hold a password
    key: str = field(repr=False)
    host: str
    name: str
    concurrency: int
    timeout: int  # seconds, for one answer with its retries
    max_tokens: int  # of one answer
    examples: int


def language_model() -> LanguageModel | None:
    url = address("WENMAI_LLM_URL", "https", "http", example="https://llm.example.org/v1")
    if not url:
        return None
    if not (url.hostname and 0 < len(text("WENMAI_LLM_MODEL")) <= 100):
        raise ImproperlyConfigured(
            "WENMAI_LLM_URL needs a host, and WENMAI_LLM_MODEL a name of at most 100 characters."
        )
    if not ((key := text("WENMAI_LLM_KEY")).isascii() and key.isprintable()):
        raise ImproperlyConfigured("WENMAI_LLM_KEY holds a character that no key has.")
    return LanguageModel(
        url=url.geturl(),
        key=key,
        host=url.netloc.rpartition("@")[2],
        name=text("WENMAI_LLM_MODEL"),
        concurrency=number("WENMAI_LLM_CONCURRENCY", 4, least=1),
        timeout=number("WENMAI_LLM_TIMEOUT", 300, least=1),
        max_tokens=number("WENMAI_LLM_MAX_TOKENS", 4096, least=1),
        examples=number("WENMAI_LLM_EXAMPLES", 16, least=0),
    )


def database(home: Path) -> dict[str, Any]:
    schemes = "postgres", "postgresql", "psql", "pgsql", "sqlite"
    if address("DATABASE_URL", *schemes, example="postgres://user:password@host/wenmai"):
        found: dict[str, Any] = environ.Env.db_url_config(text("DATABASE_URL"))
    else:
        found = {"ENGINE": "django.db.backends.sqlite3", "NAME": home / "wenmai.sqlite3"}
    if "sqlite" in found["ENGINE"]:
        # IMMEDIATE makes writers queue for the lock, where a deferred one would fail to upgrade it.
        options = {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE"}
        return found | {"OPTIONS": options | {"timeout": 30}}
    kept = {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
    return kept | found | {"OPTIONS": {"connect_timeout": 10, **found.get("OPTIONS", {})}}


def storage() -> dict[str, Any]:
    if "://" not in text("WENMAI_STORAGE"):
        return {"BACKEND": "annotate.config.storage.Folder"}
    url = address("WENMAI_STORAGE", "s3", example="s3://bucket/prefix, or a folder")
    assert url
    place = {"bucket_name": url.netloc, "location": url.path.strip("/")}
    return {"BACKEND": "annotate.config.s3.Bucket", "OPTIONS": place | {"max_memory_size": 16 * MB}}


@cache
def read_or_create_secret(path: Path) -> str:
    if not path.exists():
        # Linking publishes a whole file, and lets only one of two racing processes win.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            print(secrets.token_urlsafe(48), file=draft, flush=True)
            os.link(draft.name, path)
    return path.read_text().strip()
