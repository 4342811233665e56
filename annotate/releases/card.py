"""A release's statistics, and the data card that gives them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from operator import itemgetter

from annotate.messages import tr
from annotate.projects.cases import count_cases
from annotate.projects.documents import Json
from annotate.projects.kinds import get_kind
from annotate.releases.exporting import Export
from annotate.reports.agreement import Pairs
from annotate.reports.counts import PART, Counted, add_up, values_of
from annotate.reports.tables import Cell, Say, Table, Tables
from annotate.reports.writing import as_markdown, in_markdown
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
WRITTEN = {
    "written": tr("Written by a person, or imported"),
    "confirmed": tr("Suggested by Wenmai, and confirmed by a person"),
    "unconfirmed": tr("Suggested by Wenmai, and not confirmed"),
}
PAIRS_LEFT_OUT = {
    "dependent": tr("Pairs left out, as an answer was not independent"),
    "waiting": tr("Pairs left out, as their text waits for another answer"),
    "withdrawn": tr("Pairs left out, as their text is withdrawn"),
}


def count_release(export: Export, pairs: Pairs) -> Json:
    """By part, under PART, and by each of the commonest metadata keys."""
    if not (rules := export.kind.cases):
        return {}
    texts, keys = [], Counter[str]()
    for entry, document in export.documents():
        cases = rules.find_all(document.content, document.labels or {})
        values = {key: _as_text(value) for key, value in document.metadata.items() if key}
        tally = count_cases(rules, rules.lines(document.content), cases)
        texts.append((entry.item, values | {PART: entry.part}, tally))
        keys.update(list(values))
    return {
        key: add_up(
            [Counted(item, values.get(key, ""), tally) for item, values, tally in texts],
            pairs,
            values_of(export.project, key),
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
    if manifest["description"]:
        yield manifest["description"]
    yield say(
        tr(
            "Made on {day} with Wenmai {version}, in the {format} format. manifest.json lists each "
            "text, how its labels came about, and each file's checksum.",
            day=manifest["created_at"][:10],
            version=manifest["wenmai_version"],
            format=manifest["format"],
        )
    )
    yield from _terms(manifest, say)
    yield "## " + say(tr("How the labels came about"))
    facts: list[tuple[Message, int]] = [
        (SETTLED[way], count) for way, count in counts["settled_by"].items()
    ]
    facts += [
        (
            tr("Texts for which someone worked from a model's prediction"),
            sum(bool(one["pre_annotated_by"]) for one in items),
        ),
        (tr("Texts held back for an open flag"), counts["left_out"]["flagged"]),
        (
            tr("Texts left out as disputed or unfinished"),
            counts["left_out"]["disputed"] + counts["left_out"]["incomplete"],
        ),
    ]
    drafted = Counter(name for one in items for name in one.get("drafted_by_language_models", ()))
    facts += [
        (tr("Texts whose draft the language model {name} had a part in", name=in_markdown(name)), n)
        for name, n in drafted.items()
    ]
    if counts["parts"]:
        what = tr("Texts with a near-duplicate, or a piece of their document, in a stricter part")
        facts.append((what, counts["overlapping"]))
    yield _as_list(facts, say)
    if counts["suggestions"]:
        yield as_markdown(_suggestions(manifest, say)).decode().strip()
    if statistics:
        yield from (
            as_markdown(table).decode().strip() for table in Tables(statistics[PART], scheme, say)
        )
    yield from _pairs(manifest["agreement"], say)
    if mapping := manifest["mapping"]:
        yield "## " + say(tr("Mapped labels"))
        yield say(
            tr(
                "The corpus was annotated with the labels on the left, and agreement was measured "
                "on those."
            )
        )
        yield "\n".join(
            f"- {in_markdown(old)} → {in_markdown(new)}" for old, new in mapping.items()
        )
    yield "## " + say(tr("The scheme “{name}”", name=in_markdown(scheme.name)))
    yield "\n".join(
        f"- **{in_markdown(label.name)}** {in_markdown(say(label.definitions))}".strip()
        for label in scheme.labels
    )


def _terms(manifest: Json, say: Say) -> Iterator[str]:
    if manifest["labels_only"]:
        yield "## " + say(tr("Getting the texts"))
        yield say(
            tr(
                "This release holds no wording of its texts. labels.jsonl has their labels. With "
                "your own copy of the texts, in any format and order, Wenmai writes the whole "
                "files:"
            )
        )
        yield "```sh\nwenmai restore_text RELEASE.zip my-texts/ --out restored/\n```"
    yield "## " + say(tr("Licence"))
    yield in_markdown(manifest["licence"]) or say(tr("Its makers have not stated one."))
    if citation := manifest["citation"]:
        fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", citation)))
        yield "## " + say(tr("Citation"))
        yield f"{fence}\n{citation}\n{fence}"


def _as_list(facts: Iterable[tuple[Message, int]], say: Say) -> str:
    return "\n".join(f"- {say(what)}: {count}" for what, count in facts)


def _suggestions(manifest: Json, say: Say) -> Table:
    names = get_kind(manifest["kind"]).files.suggestion_names
    rows: list[list[Cell]] = [
        [say(names[key]), *(counts[way] for way in WRITTEN)]
        for key, counts in manifest["counts"]["suggestions"].items()
    ]
    title = tr("Who wrote the summaries")
    return Table("suggestions", say(title), ["", *map(say, WRITTEN.values())], rows)


def _pairs(agreement: Json, say: Say) -> Iterator[str]:
    if agreement["overall"]["items"]:
        yield say(
            tr(
                "Agreement is over all the project's pairs of independent answers, those on "
                "texts that are disputed or held back included."
            )
        )
    else:
        yield say(tr("No text here has two independent answers, so agreement is unknown."))
    if facts := [(PAIRS_LEFT_OUT[why], n) for why, n in agreement["left_out"].items() if n]:
        yield _as_list(facts, say)
