"""The file storage as an S3 bucket. Its faults are OSErrors, as a folder's are."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from boto3.exceptions import Boto3Error
from botocore.exceptions import BotoCoreError, ClientError
from storages.backends.s3 import S3Storage


@contextmanager
def _as_os_errors() -> Iterator[None]:
    try:
        yield
    except (Boto3Error, BotoCoreError, ClientError) as error:
        raise OSError(f"S3: {error}") from error


class Bucket(S3Storage):  # type: ignore[misc]
    _save = _as_os_errors()(S3Storage._save)
    delete = _as_os_errors()(S3Storage.delete)
    exists = _as_os_errors()(S3Storage.exists)
    listdir = _as_os_errors()(S3Storage.listdir)

    @_as_os_errors()
    def _open(self, name: str, mode: str = "rb") -> Any:
        opened = super()._open(name, mode)
        opened.seek(0)  # downloads it now, and not at the first read
        return opened
