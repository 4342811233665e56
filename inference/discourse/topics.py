"""Suggests a paragraph's topic sentence: the run of its clauses that a small linear model prefers.

A run scores what its first clause does as a beginning, each clause as a part, and its last clause
as an end. The features are hashed, so the weights hold no text. No encoder is needed.
"""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import safetensors.torch
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, embedding_bag

from inference.discourse.trees.segments import at_punctuation, leaf_texts, sentences
from inference.discourse.trees.tree import Example, Text

TOPICS_FILE = "topics.safetensors"
BUCKETS = 1024
MAX_CLAUSES = 24  # a topic sentence is looked for among a paragraph's first so many
PULL = 2.0  # of the weights towards the parent's, or towards 0
STEPS = 40
LEAST = 50  # topic sentences to learn from, without a parent
MARKS = " \t\u3000，,：:；;。！？!?"
STOP = re.compile(r"[。！？!?]+")
FIGURE = re.compile(r"[\d一二三四五六七八九十百千万亿]")


class Paragraph(NamedTuple):
    clauses: list[str]
    features: list[list[int]]  # of each clause


def as_sentence(clauses: Iterable[str]) -> str:
    """A last comma becomes a full stop."""
    whole = "".join(clauses)
    text, words = whole.removesuffix("（完）"), _words(whole)
    if not words or words == text:
        return words or whole
    return words + (stop.group() if (stop := STOP.search(text, len(words))) else "。")


def _words(text: str) -> str:
    return text.removesuffix("（完）").rstrip(MARKS)


def _bigrams(text: str) -> set[str]:
    return {text[at : at + 2] for at in range(len(text) - 1)}


def _read(article: Text) -> Iterator[Paragraph]:
    of_title = _bigrams(article.title)
    for number, text in enumerate(article.paragraphs):
        segments = at_punctuation([text])[:MAX_CLAUSES]
        clauses, stops = leaf_texts([text], segments), [one.end for one in sentences([text])]
        features = []
        for at, ((_, start, end), clause) in enumerate(zip(segments, clauses, strict=True)):
            words, rest = _words(clause), text[end:]
            sentence = sum(stop <= start for stop in stops)
            opens, closes = start == 0 or start in stops, end in stops
            place = f"{min(sentence, 2)} {opens} {closes}"
            length = min(len(words).bit_length(), 6)
            names = [
                f"place {place}",
                f"first {place} {number == 0}",
                f"last {sentence == len(stops) - 1} {place}",
                f"clause {min(at, 6)}",
                f"left {min(len(segments) - at, 4)}",
                f"length {length} {opens}",
                f"before {start.bit_length()}",
                f"reached {min(end // 12, 10)} {closes}",
                f"sentence {min(stops[0] // 20, 6)} {place}",
                f"title {min(len(_bigrams(words) & of_title) // 2, 4)}",
                f"figures {min(len(FIGURE.findall(words)) // 3, 3)}",
                f"mark {clause[len(words) :][:1]}",
                f"opens {words[:1]}",
                f"opens {words[:2]}",
                f"ends {words[-1:]}",
                f"ends {words[-2:]}",
                f"next {rest[:1]}",
                f"next {rest[:2]}",
                f"after {_words(text[:start])[-1:]}",
            ]
            features.append([zlib.crc32(name.encode()) % BUCKETS for name in names])
        yield Paragraph(clauses, features)


def _score_runs(weights: Tensor, features: Tensor) -> Tensor:
    """[paragraphs, clauses, features] -> [paragraphs, first clause × last clause]."""
    scores = embedding_bag(features.flatten(0, 1), weights, mode="sum")
    begins, parts, ends = scores.view(*features.shape[:2], -1).unbind(-1)
    reached = parts.cumsum(-1)
    runs = (begins - reached + parts)[:, :, None] + (reached + ends)[:, None, :]
    is_backwards = torch.ones(runs.shape[1:]).tril(-1).bool()
    return runs.masked_fill(is_backwards, -torch.inf).flatten(1)


@dataclass(frozen=True)
class TopicModel:
    weights: Tensor  # [BUCKETS, 3]: for a beginning, a part and an end

    def suggest(self, article: Text) -> list[str]:
        topics = []
        for clauses, features in _read(article):
            best = _score_runs(self.weights, torch.tensor([features])).argmax()
            first, last = divmod(int(best), len(clauses))
            topics.append(as_sentence(clauses[first : last + 1]))
        return topics

    def save(self, folder: Path) -> None:
        (folder / TOPICS_FILE).write_bytes(safetensors.torch.save({"weights": self.weights.half()}))

    @classmethod
    def load(cls, folder: Path) -> Self | None:
        if not (folder / TOPICS_FILE).is_file():
            return None
        weights = safetensors.torch.load((folder / TOPICS_FILE).read_bytes())["weights"].float()
        if weights.shape != (BUCKETS, 3) or not weights.isfinite().all():
            raise ValueError(f"its {TOPICS_FILE} does not hold the weights for topic sentences")
        return cls(weights)


def _find_run(clauses: Sequence[str], topic: str) -> int | None:
    """Where `_score_runs` has the run that a topic sentence repeats. A rewording has none."""
    words = _words(topic)
    for first in range(len(clauses)):
        for last in range(first, len(clauses)):
            if _words("".join(clauses[first : last + 1])) == words:
                return first * len(clauses) + last
    return None


def fit_topics(examples: Iterable[Example], parent: TopicModel | None = None) -> TopicModel | None:
    """From the topic sentences that people wrote or confirmed. With too few, it is the parent."""
    by_size = defaultdict(list)
    for example in (one for one in examples if any(one.topics)):
        for (clauses, features), topic in zip(_read(example), example.topics, strict=True):
            if topic and (run := _find_run(clauses, topic)) is not None:
                by_size[len(clauses)].append((features, run))
    if sum(map(len, by_size.values())) < (1 if parent else LEAST):
        return parent
    batches = [tuple(map(torch.tensor, zip(*rows, strict=True))) for rows in by_size.values()]
    prior = parent.weights if parent else torch.zeros(BUCKETS, 3)
    weights = prior.clone().requires_grad_()
    optimiser = torch.optim.LBFGS([weights], max_iter=STEPS, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        total = PULL / 2 * (weights - prior).square().sum()
        for features, runs in batches:
            total = total + cross_entropy(_score_runs(weights, features), runs, reduction="sum")
        total.backward()  # type: ignore[no-untyped-call]
        return total

    optimiser.step(loss)  # type: ignore[no-untyped-call]
    return TopicModel(weights.detach().half().float())
