"""A release's statistics, and the data card that gives them."""

from collections import Counter
from collections.abc import Iterator
from operator import itemgetter

from annotate.messages import tr
from annotate.projects.documents import Json
from annotate.releases.exporting import Export
from annotate.reports.counting import count_cases
from annotate.statistics.counts import PART, Counted, add_up, comparisons_of
from annotate.statistics.tables import Say, Tables
from annotate.statistics.writing import as_markdown, in_markdown
from inference.errors import Message
from inference.schemes import Scheme

FILE = "README.md"  # which an import passes over
MAX_KEYS = 10  # of the metadata
SETTLED = {
    "import": tr("Imported as finished"),
    "single": tr("One annotator's answer"),
    "agreement": tr("Independent answers that were the same"),
    "review": tr("Approved by a reviewer"),
}


def count_release(export: Export) -> Json:
    """By part, under PART, and by each of the commonest metadata keys."""
    if not (rules := export.project.rules.cases):
        return {}
    texts, keys = [], Counter[str]()
    for entry, document in export.documents():
        cases = rules.find(document.content, document.labels or {})
        values = {key: _as_text(value) for key, value in document.metadata.items() if key}
        tally = count_cases(rules, rules.lines(document.content), cases)
        texts.append((entry.item, values | {PART: entry.part}, tally))
        keys.update(list(values))
    compared = comparisons_of(export.project)
    return {
        key: add_up(
            [Counted(item, values.get(key, ""), tally) for item, values, tally in texts], compared
        )
        for key in (PART, *dict(keys.most_common(MAX_KEYS)))
    }


def _as_text(value: object) -> str:
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def write_card(manifest: Json, statistics: Json) -> bytes:
    """In English, and then in Chinese."""
    halves = ("\n\n".join(_card(manifest, statistics, itemgetter(key))) for key in ("en", "zh"))
    return ("\n\n".join(halves) + "\n").encode()


def _card(manifest: Json, statistics: Json, say: Say) -> Iterator[str]:
    scheme, counts, items = (
        Scheme.from_dict(manifest["scheme"]),
        manifest["counts"],
        manifest["items"],
    )
    project, name = in_markdown(manifest["project"]), in_markdown(manifest["name"])
    yield "# " + say(tr("{project}, release {name}: data card", project=project, name=name))
    yield say(
        tr(
            "Made on {day} with Wenmai {version}, in the {format} format. manifest.json lists each "
            "text, how its labels came about, and each file's checksum. Wenmai does not know the "
            "texts' sources or terms: add them before you publish.",
            day=manifest["created_at"][:10],
            version=manifest["wenmai_version"],
            format=manifest["format"],
        )
    )
    yield "## " + say(tr("How the labels came about"))
    facts: list[tuple[Message, int]] = [
        (SETTLED[way], count) for way, count in counts["settled_by"].items()
    ]
    facts += [
        (
            tr("Texts for which someone worked from a model's prediction"),
            sum(bool(one["pre_annotated_by"]) for one in items),
        ),
        (tr("Texts with an open flag"), counts["flagged"]),
        (tr("Texts left out as disputed or unfinished"), sum(counts["left_out"].values())),
    ]
    yield "\n".join(f"- {say(what)}: {count}" for what, count in facts)
    if statistics:
        yield from (
            as_markdown(table).decode().strip() for table in Tables(statistics[PART], scheme, say)
        )
        if not statistics[PART]["all"]["agreement"]:
            yield say(tr("No text here has two independent answers, so agreement is unknown."))
    yield "## " + say(tr("The scheme “{name}”", name=in_markdown(scheme.name)))
    yield "\n".join(
        f"- **{in_markdown(label.name)}** {in_markdown(say(label.definitions))}".strip()
        for label in scheme.labels
    )
