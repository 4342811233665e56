import json
from dataclasses import fields
from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.accounts.models import User
from annotate.config.commands import WenmaiCommand
from annotate.projects.kinds import UNLABELLED
from annotate.projects.selectors import project_named
from annotate.search import scope
from annotate.search.finding import Query, matching, query_of
from annotate.search.hits import read_hits
from annotate.search.indexing import index_all
from annotate.work.item_list import PARTS


class Command(WenmaiCommand):
    help = "Print a line of JSON for each node, head or argument of finished work that matches."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project", metavar="PROJECT")
        parser.add_argument("--text", metavar="T", help="in the node, or in the head's unit")
        parser.add_argument("--smallest", action="store_true", help="not the nodes above that one")
        parser.add_argument("--opens", metavar="T", help="a child other than the first starts so")
        parser.add_argument(
            "--relation", "--pattern", "--role", "--event", dest="label", metavar="R"
        )
        parser.add_argument(
            "--arguments", dest="layer", action="store_const", const="roles", help="of any role"
        )
        parser.add_argument("--nuclearity", type=int, choices=(1, 2, 3))
        parser.add_argument("--depth", type=int, help="a root's is 1")
        parser.add_argument("--head", metavar="H")
        parser.add_argument("--annotator", metavar="NAME", help="search this person's submissions")
        parser.add_argument("--status", choices=scope.STATUSES, help="default: finished")
        parser.add_argument("--part", choices=PARTS)
        parser.add_argument("--metadata", nargs=2, metavar=("KEY", "VALUE"), default=(None, None))

    def handle(self, *, project: str, annotator: str | None, **options: Any) -> None:
        self.migrate()
        found = project_named(project)
        person = User.objects.filter(username=annotator).first()
        if annotator and not person:
            raise CommandError(f"There is nobody named “{annotator}”.")
        scheme = found.get_kind().scheme
        if (label := options["label"]) and label != UNLABELLED:
            options["label"] = scheme.label(scheme.former.get(label, label)).name
        asked = {one.name: options[one.name] for one in fields(Query) if options[one.name]}
        query = query_of(scheme, **asked)
        index_all(found, self.progress)
        key, value = options["metadata"]
        items = {"status": options["status"], "part": options["part"], "key": key, "value": value}
        revisions = scope.searchable(found, None, annotator=person.pk if person else None, **items)
        keys, name = (
            list(matching(query, revisions, scheme).values_list("entry", "number")),
            found.get_kind().label_name,
        )
        for hit in read_hits(found, keys, query):
            self.stdout.write(json.dumps(hit.to_record(name), ensure_ascii=False))
