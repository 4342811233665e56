"""What every command shares: errors without tracebacks, progress bars, and how to read files."""

from argparse import BooleanOptionalAction
from dataclasses import fields
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from tqdm import tqdm

from annotate.config.api import NO_SPACE, is_disk_full, is_outage
from annotate.formats.options import ENCODINGS, Reading, ReadOptions
from inference.errors import WenmaiError
from inference.progress import Stage


class Bars:
    """A `Progress` that draws one bar per stage, on a terminal, and always for a download."""

    def __init__(self) -> None:
        self._bars: dict[Stage, tqdm[Any]] = {}

    def __call__(self, stage: Stage, done: int, total: int, **losses: float) -> None:
        if stage not in self._bars:
            is_download = stage == "download"
            self._bars[stage] = tqdm(
                desc=stage,
                unit="MB" if is_download else "it",
                disable=False if is_download else None,
                leave=False,
                mininterval=0.5,
            )
        bar = self._bars[stage]
        bar.total = total
        if losses:
            bar.set_postfix(losses, refresh=False)
        bar.update(done - bar.n)
        if done == total > 0:
            self._bars.pop(stage).close()

    def close(self) -> None:
        while self._bars:
            self._bars.popitem()[1].close()


class WenmaiCommand(BaseCommand):
    requires_system_checks = ()

    def execute(self, *args: Any, **options: Any) -> str | None:
        self.progress = Bars()
        try:
            return super().execute(*args, **options)
        except (WenmaiError, OSError) as error:
            raise CommandError(error) from error
        except Exception as error:
            if not is_outage(error):
                raise
            if is_disk_full(error):
                raise CommandError(NO_SPACE["en"]) from error
            raise CommandError(
                f"The database cannot be used ({' '.join(str(error).split())}). "
                "Check DATABASE_URL, or WENMAI_HOME if that is not set."
            ) from error
        finally:
            self.progress.close()

    def say(self, message: object) -> None:
        """Messages go to standard error, so that standard output holds results alone."""
        self.stderr.write(str(message), style_func=str)

    def migrate(self) -> None:
        call_command("migrate", verbosity=0, interactive=False)


def add_reading_arguments(parser: CommandParser, *, titles: bool) -> None:
    parser.add_argument("--encoding", choices=ENCODINGS, help="default: found from each file")
    parser.add_argument("--text-column", metavar="NAME", help="of a table or of JSON Lines")
    if titles:
        parser.add_argument("--first-line-is-title", action=BooleanOptionalAction)
        parser.add_argument(
            "--article-per-line", action=BooleanOptionalAction, help="of a text file"
        )


def reading_from(options: dict[str, Any]) -> Reading:
    given = {field.name: options.get(field.name) for field in fields(ReadOptions)}
    return Reading(ReadOptions(**{key: v for key, v in given.items() if v is not None}), {})
