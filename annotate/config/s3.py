"""The file storage as an S3 bucket. Its faults are OSErrors, as a folder's are."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from boto3.exceptions import Boto3Error
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from storages.backends.s3 import S3Storage

from annotate.config import environment
from annotate.messages import tr
from inference.errors import WenmaiError


@contextmanager
def _as_os_errors() -> Iterator[None]:
    try:
        yield
    except (Boto3Error, BotoCoreError, ClientError) as error:
        is_missing = isinstance(error, ClientError) and error.response["Error"].get("Code") == "404"
        raise (FileNotFoundError if is_missing else OSError)(f"S3: {error}") from error


def _client_config() -> Config:
    """Requests that S3-compatible stores take as well as Amazon's.

    Over TLS, botocore would send each upload as `aws-chunked`, with a checksum at its end, which
    stores such as Aliyun OSS refuse. Without it, the signature covers the upload's SHA-256.
    With an AWS_ENDPOINT_URL it puts the bucket in the path, where some stores need it in the host.
    """
    style = environment.text("WENMAI_S3_ADDRESSING")
    if style not in ("", "virtual", "path"):
        raise WenmaiError(
            tr("WENMAI_S3_ADDRESSING is “{style}”. Set it to virtual or path.", style=style)
        )
    return Config(
        s3={"addressing_style": style} if style else None,  # None leaves it to ~/.aws/config
        request_checksum_calculation="when_required",
        response_checksum_validation="when_required",
    )


class Bucket(S3Storage):  # type: ignore[misc]
    _save = _as_os_errors()(S3Storage._save)
    delete = _as_os_errors()(S3Storage.delete)
    exists = _as_os_errors()(S3Storage.exists)
    get_modified_time = _as_os_errors()(S3Storage.get_modified_time)
    listdir = _as_os_errors()(S3Storage.listdir)
    size = _as_os_errors()(S3Storage.size)

    def __init__(self, **options: Any) -> None:
        super().__init__(client_config=_client_config(), **options)

    @_as_os_errors()
    def _open(self, name: str, mode: str = "rb") -> Any:
        opened = super()._open(name, mode)
        opened.seek(0)  # downloads it now, and not at the first read
        return opened
