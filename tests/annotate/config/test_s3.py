"""What is sent to an S3-compatible store. The requests are answered here, and none leaves."""

import hashlib
import io

import pytest
from botocore.awsrequest import AWSResponse
from django.core.files.base import ContentFile
from urllib3 import HTTPResponse

from annotate.config.s3 import Bucket
from inference.errors import WenmaiError

ANSWER = b"<Result><UploadId>fictional</UploadId></Result>"


@pytest.fixture
def upload(monkeypatch, tmp_path):
    """Stores a file, and returns each request with its body."""
    for name, value in {
        "AWS_ENDPOINT_URL": "https://store.invalid",
        "AWS_ACCESS_KEY_ID": "fictional",
        "AWS_SECRET_ACCESS_KEY": "fictional",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": str(tmp_path / "config"),
    }.items():
        monkeypatch.setenv(name, value)

    def upload(data):
        sent = []

        def answer(request, **_):
            body = request.body.read() if hasattr(request.body, "read") else request.body
            sent.append((request, body or b""))
            raw = HTTPResponse(io.BytesIO(ANSWER), preload_content=False)
            return AWSResponse(request.url, 200, {"ETag": "fictional"}, raw)

        bucket = Bucket(bucket_name="corpora", location="wenmai")
        bucket.connection.meta.client.meta.events.register("before-send", answer)
        bucket.save("a.txt", ContentFile(data))
        return sent

    return upload


@pytest.mark.parametrize("size", [100, 9 * 2**20], ids=["whole", "in parts"])
def test_an_upload_is_sent_as_it_is_and_signed_with_its_checksum(upload, size):
    sent = upload(b"a" * size)
    assert b"".join(body for request, body in sent if request.method == "PUT") == b"a" * size
    for request, body in sent:
        assert not any(word in str(request.headers).lower() for word in ("chunked", "checksum"))
        assert request.headers["X-Amz-Content-SHA256"].decode() == hashlib.sha256(body).hexdigest()


@pytest.mark.parametrize(
    ("style", "url"),
    [
        ("", "https://store.invalid/corpora/wenmai/a.txt"),
        ("path", "https://store.invalid/corpora/wenmai/a.txt"),
        ("virtual", "https://corpora.store.invalid/wenmai/a.txt"),
    ],
)
def test_the_bucket_is_named_where_the_store_needs_it(upload, monkeypatch, style, url):
    monkeypatch.setenv("WENMAI_S3_ADDRESSING", style)
    assert [request.url for request, _ in upload(b"a")] == [url]


def test_the_style_in_the_aws_config_file_counts(upload, tmp_path):
    (tmp_path / "config").write_text("[default]\ns3 =\n  addressing_style = virtual\n")
    assert upload(b"a")[0][0].url.startswith("https://corpora.store.invalid/")


@pytest.mark.parametrize("method", ["get_modified_time", "size", "open"])
@pytest.mark.parametrize(("status", "error"), [(404, FileNotFoundError), (403, OSError)])
def test_a_refusal_is_raised_as_a_folder_would_raise_it(upload, method, status, error):
    def refuse(request, **_):
        return AWSResponse(request.url, status, {}, HTTPResponse(io.BytesIO()))

    bucket = Bucket(bucket_name="corpora")
    bucket.connection.meta.client.meta.events.register("before-send", refuse)
    with pytest.raises(error) as raised:
        getattr(bucket, method)("a.txt")
    assert raised.type is error


def test_an_unknown_style_is_explained(upload, monkeypatch):
    monkeypatch.setenv("WENMAI_S3_ADDRESSING", "host")
    with pytest.raises(WenmaiError, match="Set it to virtual or path"):
        upload(b"a")
