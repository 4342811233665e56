"""Log lines name the job that they belong to, and never quote a document."""

import logging
import traceback
from contextvars import ContextVar
from typing import Any

from django.db import OperationalError

ABOUT_THE_MACHINE = (OSError, OperationalError, ImportError)

current_job: ContextVar[int | None] = ContextVar("current_job", default=None)


class Formatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        job = f" job={number}" if (number := current_job.get()) else ""
        return f"{self.formatTime(record)} {record.levelname}{job} {record.name}: {record.message}"

    def formatException(self, ei: Any) -> str:  # noqa: N802
        """The frames and the types. Most exceptions' messages may hold a piece of a text."""
        parts, seen, error = [], set(), ei[1]
        while error and id(error) not in seen:
            seen.add(id(error))
            frames = "".join(traceback.format_tb(error.__traceback__))
            cause = f": {error}".splitlines()[0] if isinstance(error, ABOUT_THE_MACHINE) else ""
            parts.append(
                f"Traceback (most recent call last):\n{frames}{type(error).__name__}{cause}"
            )
            error = error.__cause__ or error.__context__
        return "\n".join(reversed(parts))
