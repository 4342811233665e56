"""How a package plugs into the layers below it."""

from importlib import import_module

from django.apps import AppConfig


class WenmaiApp(AppConfig):
    default = False
    # The package's modules that register a kind, a job type or a signal's receiver.
    registering: tuple[str, ...] = ()

    def ready(self) -> None:
        for module in self.registering:
            import_module(f"{self.name}.{module}")
