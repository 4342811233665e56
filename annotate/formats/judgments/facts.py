"""Finds the passages in which a judgment tells its facts."""

from collections.abc import Collection, Sequence
from itertools import groupby, pairwise

from annotate.formats.judgments import sections
from annotate.formats.judgments.accounts import choose
from annotate.formats.judgments.cues import NO_PHRASES, Cues, OwnPhrases, read_cues
from annotate.formats.judgments.labelling import Labelling
from annotate.formats.judgments.selection import Selection
from inference.predicate.segmenting import Offsets


def all_sentences(text: str) -> list[Offsets]:
    return [sentence.span for sentence in read_cues(text)]


def select_facts(text: str, *, is_open: bool = False, own: OwnPhrases = NO_PHRASES) -> Selection:
    """With `is_open`, the text begins inside its facts, and needs no opening phrase."""
    sentences = read_cues(text, own)
    labelling = Labelling(sentences, is_open=is_open)
    is_decided = any("判决如下" in one.text for one in sentences)
    accounts, doubts = choose(labelling.accounts, is_open=is_open, is_decided=is_decided)
    chosen = {span for account in accounts for span in account.spans}
    labelled = _sections(sentences, labelling.labels, len(text))
    return Selection(text, labelled, _passages(sentences, chosen), doubts)


def _sections(
    sentences: Sequence[Cues], labels: Sequence[sections.Label], length: int
) -> list[sections.Section]:
    runs = groupby(zip(labels, sentences, strict=True), key=lambda pair: pair[0])
    firsts = [(label, next(run)[1].span[0]) for label, run in runs] or [(sections.Label.HEADER, 0)]
    edges = pairwise([0, *(start for _, start in firsts[1:]), length])
    return [sections.Section(label, *span) for (label, _), span in zip(firsts, edges, strict=True)]


def _passages(sentences: Sequence[Cues], chosen: Collection[Offsets]) -> list[Offsets]:
    runs = groupby((one.span for one in sentences), key=chosen.__contains__)
    return [(run[0][0], run[-1][1]) for run in (list(run) for is_in, run in runs if is_in)]
