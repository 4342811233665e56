"""The content security policy: a page loads nothing from elsewhere, and runs no inline script."""

from django.http import HttpRequest, HttpResponse

from annotate.config.limits import View

HEADER = "Content-Security-Policy"
NOTHING = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'"


def page_policy(nonce: str) -> str:
    """The nonce admits the style elements that the component library writes."""
    return (
        f"{NOTHING}; script-src 'self'; style-src 'self' 'nonce-{nonce}'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'self'"
    )


def allow_nothing_by_default(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault(HEADER, NOTHING)
        return response

    return middleware
