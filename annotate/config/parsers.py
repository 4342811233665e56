"""Reads a request's JSON."""

import io
from collections.abc import Mapping
from typing import IO, Any

from rest_framework.parsers import JSONParser

from annotate.messages import tr
from inference.errors import WenmaiError

MAX_DEPTH = 100  # far more than any request needs, and far less than Python can recurse through
TOO_DEEP = tr("The request is nested too deeply.")


class ShallowJSONParser(JSONParser):
    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        assert parser_context
        body = parser_context["request"].body  # unlike the stream, it lets a view run again
        try:
            data = super().parse(io.BytesIO(body), media_type, parser_context)
        except RecursionError:
            raise WenmaiError(TOO_DEEP) from None
        if _depth(data) > MAX_DEPTH:
            raise WenmaiError(TOO_DEEP)
        return data


def _depth(data: Any) -> int:
    depth, level = 0, [data]
    while nested := [one for one in level if isinstance(one, dict | list)]:
        level = [v for one in nested for v in (one.values() if isinstance(one, dict) else one)]
        depth += 1
    return depth
