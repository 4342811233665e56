from argparse import BooleanOptionalAction
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.config.commands import WenmaiCommand, add_reading_arguments, reading_from
from annotate.corpus.adoption import adopt
from annotate.corpus.arrivals import LabelUse, with_phrases
from annotate.corpus.imports import ImportReport, import_files
from annotate.corpus.remarks import Outcome
from annotate.formats.files import find_files
from annotate.formats.options import TAKES
from annotate.formats.pseudonyms.replacing import NO_WISHES
from annotate.projects.kinds import all_options, get_kind, kind_names
from annotate.projects.models import Project
from annotate.projects.schemes import named_or_read
from annotate.projects.serializers import MAX_PHRASE_LENGTH, MAX_PHRASES
from annotate.projects.services import configure, create_project

COUNTED = {
    "similar": "Near-duplicates, which were imported: {}.",
    "overlap": "Texts that share a near-duplicate or a document with another part: {}.",
    "warning": "Texts with a warning: {}.",
    "unused_labels": "Texts whose labels were not imported: {}. To add them, run this again "
    "with --gold or --predictions NAME.",
    "left_out": "Texts of which something was left out: {}. The project's Import page shows it.",
}


class Command(WenmaiCommand):
    help = (
        "Import files into a project, making the database and the project if need be. "
        "With --verbosity 2, it prints each piece of a text that is left out."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project", metavar="PROJECT")
        parser.add_argument("paths", metavar="PATH", nargs="+", type=Path)
        parser.add_argument("--kind", choices=kind_names(), required=True)
        parser.add_argument(
            "--starter", metavar="NAME", help="for a new project: 'general' (judgments) or 'none'"
        )
        parser.add_argument(
            "--scheme",
            help="for a new project: mcdtb, gcdt, heads, blank, or a .json, .rs3 or .rel file",
        )
        labels = parser.add_mutually_exclusive_group()
        labels.add_argument(
            "--gold", action="store_true", help="take the files' labels as finished work"
        )
        labels.add_argument(
            "--predictions", metavar="NAME", help="take them as the predictions of this system"
        )
        parser.add_argument(
            "--protect", action="store_true", help="with --gold: a change needs a reviewer"
        )
        add_reading_arguments(parser, titles=True)
        parser.add_argument("--take", choices=TAKES, help="of each judgment; default: facts")
        parser.add_argument(
            "--keep-unfound", action="store_true", help="keep judgments with no facts found"
        )
        parser.add_argument(
            "--pseudonymise", action="store_true", help="replace judgments' names and numbers"
        )
        for name, verb in (("opener", "opens"), ("closer", "closes")):
            text = f"add to the project a phrase that {verb} a judgment's facts"
            parser.add_argument(f"--{name}", action="append", metavar="PHRASE", help=text)
        for name, option in all_options().items():
            flag = "--" + name.replace("_", "-")
            if option.choices:
                parser.add_argument(flag, choices=option.choices, help=option.help)
            else:
                parser.add_argument(flag, action=BooleanOptionalAction, help=option.help)

    def handle(self, *, project: str, paths: list[Path], kind: str, **options: Any) -> None:
        if options["protect"] and not options["gold"]:
            raise CommandError("--protect goes with --gold.")
        if options["predictions"] == "":
            raise CommandError("--predictions needs the name of the system that made them.")
        if options["pseudonymise"] and not get_kind(kind).pseudonyms:
            raise CommandError("--pseudonymise is for judgments.")
        use = LabelUse(
            gold=options["gold"],
            protect=options["protect"],
            predictions=options["predictions"] or "",
        )
        self.migrate()
        is_new = not Project.objects.filter(name=project).exists()
        chosen = {name: options[name] for name in all_options() if options[name] is not None}
        target = self._project(project, kind, options, chosen)
        reading = replace(reading_from(options), keep_unfound=options["keep_unfound"])
        if adopted := adopt(target, find_files(paths), reading, chosen=chosen, is_new=is_new):
            self.say(adopted["en"])
        outcomes = import_files(
            target,
            find_files(paths),
            **vars(use),
            reading=with_phrases(target, reading),
            pseudonyms=NO_WISHES if options["pseudonymise"] else None,
        )
        report = ImportReport()
        for done, outcome in enumerate(outcomes, 1):
            report.take(outcome)
            self.progress("import", done, 0)
            self._tell(outcome, is_verbose=options["verbosity"] > 1)
        counts = report.counts
        for name, line in COUNTED.items():
            if counts[name]:
                self.say(line.format(counts[name]))
        for loss in report.losses.lines():
            self.say(f"  {loss['en']}")
        self.stdout.write(
            f"{counts['imported']} imported, {counts['duplicate']} duplicate, "
            f"{counts['refused']} refused"
        )
        if counts["refused"]:
            raise CommandError("Not everything could be read; the rest went in.")

    def _project(
        self, name: str, kind: str, options: dict[str, Any], chosen: dict[str, Any]
    ) -> Project:
        project, starter = Project.objects.filter(name=name).first(), options["starter"] or ""
        if project and starter:
            self.say(f"The project “{name}” exists, so --starter changes nothing.")
        if project and options["scheme"]:
            self.say(f"The project “{name}” exists, so --scheme changes nothing.")
        scheme = named_or_read(get_kind(kind), options["scheme"]) if options["scheme"] else None
        project = project or create_project(
            name, kind=kind, has_starter=starter != "none", starter=starter, scheme=scheme, **chosen
        )
        if project.kind != kind:
            raise CommandError(f"The project “{name}” holds {project.kind}, not {kind}.")
        configure(
            project,
            openers=_adding(project.openers, options["opener"]),
            closers=_adding(project.closers, options["closer"]),
            **chosen,
        )
        return project

    def _tell(self, outcome: Outcome, *, is_verbose: bool) -> None:
        for message in filter(None, (outcome.note, outcome.likeness, *outcome.warnings)):
            self.say(f"{outcome.source}: {message['en']}")
        for piece in outcome.left_out if is_verbose else ():
            self.say(f"{outcome.source}: Left out ({piece.reason['en']}): {piece.text}")


def _adding(phrases: list[str], added: list[str] | None) -> list[str]:
    phrases = list(dict.fromkeys([*phrases, *map(str.strip, added or ())]))
    if len(phrases) > MAX_PHRASES or not all(0 < len(p) <= MAX_PHRASE_LENGTH for p in phrases):
        raise CommandError(
            f"A project has at most {MAX_PHRASES} phrases of each sort, "
            f"of 1 to {MAX_PHRASE_LENGTH} characters."
        )
    return phrases
