from argparse import Action, ArgumentParser, Namespace
from collections.abc import Sequence
from typing import Any

from django.core.management import CommandError, CommandParser
from django.db.models import Q

from annotate.config.commands import WenmaiCommand
from annotate.corpus.editions import text_rules
from annotate.corpus.models import Item
from annotate.corrections.correcting import change_text, plan_change
from annotate.projects.corrections import TextRules
from annotate.projects.documents import Json
from annotate.projects.models import Project
from annotate.projects.selectors import project_named
from annotate.work.models import Annotation

MAX_ID_DIGITS = 10
FLAGS = {
    "replace": (("N", "OLD", "NEW"), "fix words in paragraph or sentence N, “title” or “dateline”"),
    "mask": (("OLD", "NEW"), "replace words everywhere"),
    "split": (("N", "WORDS"), "split paragraph or sentence N before these words"),
    "join": (("N",), "join paragraph or sentence N with the next"),
    "add": (("WORDS",), "add this passage of a judgment"),
    "drop": (("WORDS",), "drop this passage of a judgment"),
}


class InOrder(Action):
    def __call__(
        self, parser: ArgumentParser, namespace: Namespace, values: Any, flag: str | None = None
    ) -> None:
        namespace.asked = [*namespace.asked, (self.const, values)]


class Command(WenmaiCommand):
    help = (
        "Correct an item's text, and carry everyone's work over. The changes are made in the "
        "order given. With none, it prints the numbered paragraphs or sentences."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project", metavar="PROJECT")
        parser.add_argument("name", metavar="ITEM", help="its id, source, file stem or title")
        for name, (values, about) in FLAGS.items():
            parser.add_argument(
                f"--{name}",
                action=InOrder,
                dest="asked",
                const=name,
                default=[],
                nargs=len(values),
                metavar=values,
                help=about,
            )
        parser.add_argument("--edition", type=int, help="refuse if the text is at another")
        parser.add_argument("--dry-run", action="store_true", help="only say what would happen")

    def handle(
        self, *, project: str, name: str, asked: list[tuple[str, list[str]]], **options: Any
    ) -> None:
        self.migrate()
        item = _item_named(project_named(project), name)
        rules, content, steps = text_rules(item), item.content, []
        if not asked:
            self.say(f"Item {item.pk}, edition {item.edition}")
            for number, text in enumerate(rules.segments(content), 1):
                self.stdout.write(f"{number}\t{text}")
            return
        if options["edition"] not in (None, item.edition):
            raise CommandError(f"The text is at edition {item.edition}. Nothing was changed.")
        for flag, values in asked:
            steps.append(_step(rules, content, flag, values))
            content = rules.apply(content, steps[-1]).content
        plan = plan_change(item, None, edition=item.edition, steps=steps)
        if not plan.is_change:
            raise CommandError("This leaves the text as it is. Nothing was changed.")
        lines = [description["en"] for description in plan.edition.change.descriptions]
        lines += [f"Goes back for a look: {_whose(one.annotation)}" for one in plan.returned]
        lines += [f"Finished again: {_whose(one.annotation)}" for one in plan.restored]
        lines += [f"Loses the labels there: {_whose(one.annotation)}" for one in plan.losing]
        if plan.other_parts:
            lines.append(f"Other parts of this text that change with it: {plan.other_parts}")
        if plan.edition.drops_original:
            lines.append("Exports are now written afresh, without the imported file's extras.")
        if options["dry_run"]:
            lines.append("Nothing was changed.")
        else:
            returning = [one.annotation.pk for one in plan.returned]
            edition = change_text(
                item, None, edition=item.edition, steps=steps, returning=returning
            )
            lines.append(f"Item {item.pk} is at edition {edition}.")
        self.stdout.write("\n".join(lines))


def _item_named(project: Project, name: str) -> Item:
    digits = name.removeprefix("#")
    is_named = Q(source=name) | Q(stem=name) | Q(title=name)
    if digits.isdecimal() and len(digits) < MAX_ID_DIGITS:
        is_named |= Q(pk=int(digits))
    found = list(project.items.filter(is_named).order_by("pk")[:10])
    if not found:
        raise CommandError(f"No item of “{project}” has the id, source, stem or title “{name}”.")
    if len(found) > 1:
        choices = ", ".join(f"#{item.pk} ({item.source})" for item in found)
        raise CommandError(f"“{name}” can mean {choices}. Name one by its id, as “#{found[0].pk}”.")
    return found[0]


def _step(rules: TextRules, content: Json, flag: str, values: Sequence[str]) -> Json:
    if flag == "mask":
        if not values[0]:
            raise CommandError("--mask: OLD cannot be empty.")
        return {"action": "mask", "old": values[0], "new": values[1]}
    if flag in ("add", "drop"):
        whole = rules.whole(content)
        if not whole:
            raise CommandError(f"--{flag} needs a judgment that was imported with its whole text.")
        start = _find(values[0], whole.text, f"--{flag}")
        return {"action": flag, "start": start, "end": start + len(values[0])}
    place, segments = values[0], rules.segments(content)
    where: Json
    if flag == "replace" and place in rules.headings(content):
        where, text = {"field": place}, content[place]
    elif place.isdecimal() and 1 <= int(place) <= len(segments):
        where, text = {"number": int(place)}, segments[int(place) - 1]
    else:
        raise CommandError(f"--{flag}: N must be from 1 to {len(segments)}, not “{place}”.")
    if flag == "join":
        return {"action": "join", **where}
    offset = _find(values[1], text, f"--{flag} {place}")
    if flag == "split":
        return {"action": "split", "offset": offset, **where}
    return {"action": "rewrite", "text": text.replace(values[1], values[2]), **where}


def _find(words: str, text: str, flag: str) -> int:
    if (count := text.count(words)) != 1:
        raise CommandError(f"{flag}: “{words}” must occur once there, and occurs {count} times.")
    return text.index(words)


def _whose(annotation: Annotation) -> str:
    if not annotation.author:
        return "the imported labels"
    return f"{annotation.author}'s {'approval' if annotation.is_review else 'answer'}"
