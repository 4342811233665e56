"""The `wenmai` command."""

import io
import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured

from annotate.server.help import CommandLine


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "annotate.config.settings"
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # JSON is UTF-8 in every locale
    try:
        import_module(os.environ["DJANGO_SETTINGS_MODULE"])
    except ImproperlyConfigured as error:
        print(error, file=sys.stderr)
        sys.exit(os.EX_CONFIG)
    CommandLine().execute()


if __name__ == "__main__":
    main()
