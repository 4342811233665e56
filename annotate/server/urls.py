"""Every route. Those of the API stand beside their views, in each package's `views`."""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import iter_modules

from django.apps import apps
from django.urls import URLPattern, include, path, re_path
from django.utils.module_loading import module_has_submodule
from drf_spectacular.views import SpectacularAPIView

from annotate.config.api import server_error
from annotate.server import page


def api_routes() -> Iterator[URLPattern]:
    yield path("schema/", SpectacularAPIView.as_view())
    for app in apps.get_app_configs():
        if app.name.startswith("annotate.") and module_has_submodule(app.module, "views"):
            views = import_module(f"{app.name}.views")
            inner = iter_modules(getattr(views, "__path__", []), f"{views.__name__}.")
            for module in (views, *(import_module(one.name) for one in inner)):
                yield from getattr(module, "urlpatterns", [])


handler500 = server_error
urlpatterns = [
    path("healthz", page.health),
    path("api/docs/", page.page, {"file": "api-docs.html"}),
    path("api/", include(list(api_routes()))),
    re_path(r"^(?!api/|assets/|swagger/)", page.page),
]
