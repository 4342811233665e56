"""Finds near-duplicates, by one-permutation MinHash over runs of four characters.

Punctuation, spacing, case and character width do not count. A text is compared only with those
that share one of its five keys, and a key has few holders, so each text takes the same time
however many there are.
"""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Q
from django.dispatch import receiver

from annotate.corpus.editions import NewEdition, text_changed
from annotate.corpus.models import Item, Sketch
from annotate.corpus.selectors import in_chunks
from annotate.messages import tr
from annotate.projects.documents import Document
from annotate.projects.kinds import Kind
from annotate.projects.models import Project
from inference.errors import Message
from inference.grouping import runs_within

# Stored sketches depend on these. A change of one needs a migration that deletes them.
RUN, HASHES = 4, 128
MULTIPLIERS = np.array([0x9E3779B1, 0x85EBCA6B, 0xC2B2AE35, 0x27D4EB2F], "<u4")  # one a character
MARKS = np.arange(HASHES, dtype="<u4") * (2**32 // HASHES)
ALL_BANDS = [slice(first, None, 22) for first in range(22)]  # of up to six hashes, far apart
BANDS = ALL_BANDS[0:20:5]
NOT_WORDS = re.compile(r"[\W_]+")

KEYS = ("words", "band_1", "band_2", "band_3", "band_4")
MAX_HOLDERS = 4  # of one key: stock phrases give thousands of unlike texts the same
ALIKE = 0.85  # of the runs in either text, the share that is in both
AT_ONCE = 200


class Hashes(NamedTuple):
    keys: Sequence[int]
    signature: bytes


class Twin(NamedTuple):
    number: int  # an item's id, or whatever else was added to the index
    share: float
    has_same_words: bool

    def message(self, name: str) -> Message:
        if self.has_same_words:
            return tr(
                "It has the same words as {name}, apart from punctuation, spacing or heading.",
                name=name,
            )
        percent = min(round(100 * self.share), 99)
        return tr("It is about {percent}% the same as {name}.", percent=percent, name=name)


def hashes_of(project: Project, kind: Kind, document: Document) -> Hashes:
    """The keys hold the project's id, so that no other project's text is ever met."""
    annotated, whole = "\n".join(kind.files.outline(document)[1]), kind.files.wording(document)
    words = _words(whole)
    sample = _sample(words)
    exact = words if annotated in ("", whole) else _words(annotated)
    salt = b"%d" % project.pk
    keys = [
        int.from_bytes(hashlib.blake2b(data, digest_size=8, salt=salt).digest(), signed=True)
        for data in (exact.encode(), *(sample[band].tobytes() for band in BANDS))
    ]
    return Hashes(keys, sample.astype("<u2").tobytes())


def _words(text: str) -> str:
    return unicodedata.normalize("NFKC", NOT_WORDS.sub("", text) or text).casefold()


def _sample(words: str) -> np.ndarray:
    """Of the runs' hashes, the first after each mark around the circle.

    Two texts have the same one there as often as a run of either is in both.
    """
    codes = np.frombuffer(words.ljust(RUN).encode("utf-32-le"), "<u4")
    runs = np.zeros(len(codes) - RUN + 1, "<u4")
    for at, multiplier in enumerate(MULTIPLIERS):
        runs = (runs + codes[at : at + len(runs)]) * multiplier
        runs ^= runs >> 15
    runs.sort()
    return runs.take(runs.searchsorted(MARKS), mode="wrap")


class Index:
    """The corpus's items that share a key with any of some texts, and those that are added."""

    def __init__(self, texts: Sequence[Hashes]) -> None:
        self._holders: dict[int, dict[int, bytes]] = defaultdict(dict)
        for start in range(0, len(texts), AT_ONCE):
            wanted = Q()
            for at, name in enumerate(KEYS):
                wanted |= Q((f"{name}__in", [t.keys[at] for t in texts[start : start + AT_ONCE]]))
            rows = Sketch.objects.filter(wanted)
            for item, is_withdrawn, signature, *keys in rows.values_list(
                "item", "item__is_withdrawn", "signature", *KEYS
            ):
                for key in () if is_withdrawn else filter(None, keys):
                    self._holders[key][item] = bytes(signature)

    def add(self, number: int, text: Hashes) -> Sketch:
        """Returns the row to store, if `number` is an item's id."""
        held = {
            name: key
            for name, key in zip(KEYS, text.keys, strict=True)
            if len(self._holders[key]) < MAX_HOLDERS
        }
        for key in held.values():
            self._holders[key][number] = text.signature
        return Sketch(item_id=number, signature=text.signature, **held)

    def with_same_words(self, text: Hashes) -> list[int]:
        return sorted(self._holders[text.keys[0]])

    def closest(self, text: Hashes, *, below: float = float("inf")) -> Twin | None:
        """The most alike of those whose number is below the one given."""
        if same := [number for number in self.with_same_words(text) if number < below]:
            return Twin(same[0], 1.0, has_same_words=True)
        signature = np.frombuffer(text.signature, "<u2")
        others = {n: other for key in text.keys for n, other in self._holders[key].items()}
        shares = {
            number: np.count_nonzero(signature == np.frombuffer(others[number], "<u2")) / HASHES
            for number in sorted(others)
            if number < below
        }
        best = max(shares, key=shares.__getitem__, default=None)
        if best is None or shares[best] < ALIKE:
            return None
        return Twin(best, float(shares[best]), has_same_words=False)


def sketch_missing(project: Project, *, at_most: int | None = None) -> None:
    """Sketch the items that have no sketch: corrected ones, and those of an earlier release."""
    kind = project.get_kind()
    items = islice(in_chunks(project.items.filter(sketch=None).select_related("final")), at_most)
    hashed = ((item.pk, hashes_of(project, kind, item.to_document())) for item in items)
    for run in runs_within(AT_ONCE, hashed, lambda _: 1):
        index = Index([text for _, text in run])
        Sketch.objects.bulk_create([index.add(*one) for one in run], ignore_conflicts=True)


def twin_groups(project: Project) -> dict[int, int]:
    """For each item that has a near-duplicate, the lowest id among it, its twins and theirs.

    Unfinished and withdrawn items count too.
    """
    return lowest_linked(twin_pairs(project))


def twin_pairs(project: Project) -> Iterator[tuple[int, int]]:
    """Enough pairs of item ids to link all near-duplicates."""
    sketch_missing(project)
    sketches, kind = Sketch.objects.filter(item__project=project), project.get_kind()
    crowded = {
        item.pk: hashes_of(project, kind, item.to_document()).keys[0]
        for item in in_chunks(project.items.filter(sketch__words=None).select_related("final"))
    }
    rows = list(sketches.order_by("item").values_list("item", "words", "signature"))
    words = [key or crowded.get(item, item) for item, key, _ in rows]
    for first, second in _alike(words, [bytes(signature) for _, _, signature in rows]):
        yield rows[first][0], rows[second][0]


def twins_among(texts: Sequence[str]) -> list[int]:
    """For each text, the place of the first among it, its twins and theirs."""
    words = [_words(text) for text in texts]
    signatures = [_sample(text).astype("<u2").tobytes() for text in words]
    lowest = lowest_linked(_alike([hash(text) for text in words], signatures))
    return [lowest.get(at, at) for at in range(len(texts))]


def _alike(words: Sequence[int], signatures: Sequence[bytes]) -> Iterator[tuple[int, int]]:
    """Pairs of indices of near-duplicates. It uses all the bands, so it misses very few."""
    for first, second in _sharing(np.array(words, np.int64)):
        yield from zip(first.tolist(), second.tolist(), strict=True)
    samples = np.frombuffer(b"".join(signatures), "<u2").reshape(-1, HASHES)
    for band in ALL_BANDS:
        keys = np.ascontiguousarray(samples[:, band])
        for first, second in _sharing(keys.view(f"V{2 * keys.shape[1]}").ravel()):
            alike = (samples[first] == samples[second]).mean(axis=1) >= ALIKE
            yield from zip(first[alike].tolist(), second[alike].tolist(), strict=True)


def _sharing(keys: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Pairs of places: each of a key's first holders, with every later one."""
    order = keys.argsort(kind="stable")
    starts, places = keys[order].searchsorted(keys[order]), np.arange(len(keys))
    for holder in range(MAX_HOLDERS):
        later = places[starts + holder < places]
        yield order[starts[later] + holder], order[later]


def lowest_linked(pairs: Iterable[tuple[int, int]]) -> dict[int, int]:
    """For each number in the pairs, the lowest one that a chain of them leads to."""
    parents: dict[int, int] = {}

    def root(number: int) -> int:
        while (parent := parents.setdefault(number, number)) != number:
            parents[number] = parents[parent]
            number = parent
        return number

    for pair in pairs:
        low, high = sorted(map(root, pair))
        parents[high] = low
    return {number: root(number) for number in parents}


def names_of(items: Iterable[int]) -> dict[int, str]:
    return dict(Item.objects.filter(pk__in=list(items)).values_list("pk", "source"))


@receiver(text_changed)
def forget_sketches(editions: Sequence[NewEdition], **_: Any) -> None:
    Sketch.objects.filter(item__in=[one.item for one in editions]).delete()
