"""How often precedents hold the right label, and how many spoiled labels an audit finds.

Usage: python -m benchmarks.consistency articles|judgments PATH... [--model]

Each case's precedents come from the other documents. For the audit, a tenth of the labels are
changed at random: to any other label, or to one drawn as often as the corpus uses it. With
--model, the starter is heard too, on the texts that it was not trained on.
"""

import argparse
import io
import os
import random
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import django
from django.core.management import call_command

SPOILED = 0.1


def new_project(name: str, options: argparse.Namespace) -> Any:
    from annotate.projects.models import Project

    quiet = {"stdout": io.StringIO(), "stderr": io.StringIO()}
    call_command("import_corpus", name, *options.paths, kind=options.kind, gold=True, **quiet)
    return Project.objects.get(name=name)


def score_precedents(project: Any) -> None:
    from annotate.search import indexing, precedents, scope

    indexing.index_all(project)
    cases = precedents.Collection(project, scope.searchable(project, None))
    common, right = [label for label, _ in Counter(cases.labels).most_common(3)], Counter[str]()
    for codes, label, owner in zip(cases.codes, cases.labels, cases.owners.tolist(), strict=True):
        found = [one for one, _ in precedents.ranked(cases.like(codes, besides=owner))]
        for count in (1, 3):
            right[f"the precedents' first {count}"] += label in found[:count]
            right[f"the corpus's commonest {count}"] += label in common[:count]
    print(f"Of {len(cases.labels)} cases, the right label is among")
    for name, hits in right.items():
        print(f"  {name}: {100 * hits / len(cases.labels):.1f}%")


def spoil(project: Any, *, is_plausible: bool) -> tuple[set[tuple[int, Any]], int]:
    """Nuclearity stays, unless the new label does not allow it."""
    from annotate.work.models import Revision

    rules, scheme, chance = project.get_kind().cases, project.get_kind().scheme, random.Random(0)
    items = list(project.items.select_related("final").order_by("pk"))
    cases = [(item, case) for item in items for case in rules.find(item.content, item.final.labels)]
    drawn_from = [case.label for _, case in cases] if is_plausible else scheme.names
    changed = chance.sample(cases, round(SPOILED * len(cases)))
    for item, case in changed:
        is_list = len(case.openings) > 1
        fitting = [n for n in drawn_from if n != case.label and scheme[n].is_nary >= is_list]
        label = scheme[chance.choice(fitting)]
        nuclearity = case.nuclearity if case.nuclearity in label.centers else label.center
        spoiled = case._replace(label=label.name, nuclearity=nuclearity)
        item.final.labels = rules.relabel(item.final.labels, [spoiled])
    Revision.objects.bulk_update([item.final for item in items], ["labels"])
    return {(item.pk, case.place) for item, case in changed}, len(cases)


def score_audit(project: Any, *, is_plausible: bool, uses_model: bool) -> None:
    from annotate.audit.ranking import rank
    from annotate.search.hits import read_hits
    from inference.progress import silent

    changed, count = spoil(project, is_plausible=is_plausible)
    first = [one.key for one in rank(project, silent, uses_model=uses_model)[: count // 10]]
    found = sum((hit.item.pk, hit.case.place) in changed for hit in read_hits(project, first))
    way = "as often as used" if is_plausible else "to any label"
    print(
        f"Changed {way}: the first tenth holds {100 * found / len(changed):.1f}% of {len(changed)}"
    )


def main() -> None:
    arguments = argparse.ArgumentParser()
    arguments.add_argument("kind")
    arguments.add_argument("paths", nargs="+", type=Path)
    arguments.add_argument("--model", action="store_true")
    options = arguments.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            WENMAI_HOME=home, DATABASE_URL="", CELERY_BROKER_URL="", WENMAI_STORAGE=""
        )
        os.environ["DJANGO_SETTINGS_MODULE"] = "annotate.config.settings"
        django.setup()
        score_precedents(new_project("clean", options))
        for is_plausible in (False, True):
            project = new_project(f"spoiled {is_plausible}", options)
            score_audit(project, is_plausible=is_plausible, uses_model=options.model)


if __name__ == "__main__":
    main()
