"""Finds the passages in which a judgment tells its facts."""

from collections.abc import Collection, Sequence
from itertools import groupby, pairwise

from annotate.formats.judgments.accounts import choose
from annotate.formats.judgments.cues import NO_PHRASES, Cues, ProjectPhrases, read_cues
from annotate.formats.judgments.jurisdictions import MAINLAND
from annotate.formats.judgments.mainland import Labelling
from annotate.formats.judgments.outline import Outline
from annotate.formats.judgments.sections import Label, Section
from annotate.formats.judgments.selection import Selection
from inference.predicate.segmenting import Offsets


def all_sentences(text: str) -> list[Offsets]:
    return [sentence.span for sentence in read_cues(text)]


def select_facts(
    text: str, *, is_open: bool = False, phrases: ProjectPhrases = NO_PHRASES
) -> Selection:
    """With `is_open`, the text begins inside its facts, and needs no opening phrase."""
    sentences = read_cues(text, phrases)
    is_mainland = all(one.table is MAINLAND for one in sentences)
    labelling = (Labelling if is_mainland else Outline)(sentences, is_open=is_open)
    is_decided = any(one.has("decided") for one in sentences)
    accounts, doubts = choose(labelling.accounts, is_open=is_open, is_decided=is_decided)
    chosen = {span for account in accounts for span in account.spans}
    labelled = _sections(sentences, labelling.labels, len(text))
    return Selection(text, labelled, _passages(sentences, chosen), doubts)


def _sections(sentences: Sequence[Cues], labels: Sequence[Label], length: int) -> list[Section]:
    runs = groupby(zip(labels, sentences, strict=True), key=lambda pair: pair[0])
    firsts = [(label, next(run)[1].span[0]) for label, run in runs] or [(Label.HEADER, 0)]
    edges = pairwise([0, *(start for _, start in firsts[1:]), length])
    return [Section(label, *span) for (label, _), span in zip(firsts, edges, strict=True)]


def _passages(sentences: Sequence[Cues], chosen: Collection[Offsets]) -> list[Offsets]:
    runs = groupby((one.span for one in sentences), key=chosen.__contains__)
    return [(run[0][0], run[-1][1]) for run in (list(run) for is_in, run in runs if is_in)]
