"""A trained tagger: its model folder, and sentences in, units, heads and arguments out."""

import copy
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

from torch import Tensor

from inference.encoder.cache import Cache
from inference.encoder.frozen import Encoder, get_encoder
from inference.encoder.tokens import TOKEN_FLAGS
from inference.errors import WenmaiError
from inference.folders.earlier.settings import with_later_weights
from inference.folders.saving import Saved, read_folder, write_folder
from inference.messages import tr
from inference.predicate.arguments.decoding import ArgumentScores
from inference.predicate.arguments.drafter import PREFIX, Drafter, Sentence
from inference.predicate.arguments.network import ArgumentNetwork
from inference.predicate.config import RECIPES, Config
from inference.predicate.decoding import Tagging, Temperatures, decode
from inference.predicate.encoding import TEXTS_AT_ONCE, encode
from inference.predicate.network import Network
from inference.predicate.scoring import Scores, score_all
from inference.predicate.units import Unit, check_length
from inference.progress import Progress, silent
from inference.training.epochs import DefaultEpochs


class Tagger:
    arguments: ArgumentNetwork | None = None  # without one, it drafts no arguments
    drafter: Drafter | None = None  # the same weights, in NumPy

    def __init__(
        self,
        config: Config,
        network: Network,
        *,
        trained_on: Iterable[int],
        device: str | None = None,
        tuned: Encoder | None = None,
    ) -> None:
        self.config = replace(config, epochs=DefaultEpochs(config.epochs))
        self.scheme = network.scheme
        self.network = network.eval()
        self.trained_on = frozenset(trained_on)  # each sentence's `Example.fingerprint`
        self.encoder = tuned or get_encoder(config.encoder, device=device)
        self._tuned = tuned

    def tag(self, sentence: str, *, split: bool = True) -> Tagging:
        """Find a sentence's units, heads and arguments. With `split` off, it is one unit."""
        return self.tag_all([sentence], split=split)[0]

    def tag_all(
        self, sentences: Sequence[str], *, split: bool = True, progress: Progress = silent
    ) -> list[Tagging]:
        """Like `tag` on each sentence, but faster."""
        scores = self.score(sentences, progress=progress)
        taggings = [self.decode(*pair, split=split) for pair in zip(sentences, scores, strict=True)]
        return self.add_arguments(taggings, scores)

    def score(self, sentences: Sequence[str], *, progress: Progress = silent) -> list[Scores]:
        """`progress` also reports the encoder's download, if this call needs it."""
        if isinstance(sentences, str):
            raise TypeError("sentences must be a list of strings, not one string")
        for sentence in sentences:
            if not sentence:
                raise WenmaiError(tr("A sentence is empty."))
            check_length(sentence)
        self.encoder.load(progress)
        scores: dict[str, Scores] = {}
        by_length = sorted(dict.fromkeys(sentences), key=len)
        for at in range(0, len(by_length), TEXTS_AT_ONCE):
            texts = by_length[at : at + TEXTS_AT_ONCE]
            encodings = self.encode(texts)
            self.check_width(encodings)
            scores.update(zip(texts, self.score_encoded(texts, encodings), strict=True))
        return [scores[sentence] for sentence in sentences]

    def score_encoded(self, texts: Sequence[str], encodings: Mapping[str, Tensor]) -> list[Scores]:
        scores = score_all(self.network, texts, encodings)
        if not self.arguments:
            return scores
        vectors = (self.arguments.vectors(encodings[text]) for text in texts)
        return [replace(one, vectors=rows) for one, rows in zip(scores, vectors, strict=True)]

    def score_arguments(
        self, sentences: Iterable[tuple[str, Sequence[Unit], Scores]]
    ) -> list[list[ArgumentScores]]:
        """For each of these units, which need not be the tagger's own. It needs a `drafter`."""
        assert self.drafter
        asked = []
        for text, units, scores in sentences:
            assert scores.vectors is not None
            asked.append(Sentence(text, units, scores.vectors))
        return self.drafter.score(asked)

    def add_arguments(self, taggings: Sequence[Tagging], scores: Sequence[Scores]) -> list[Tagging]:
        """If it drafts any."""
        if not self.drafter:
            return list(taggings)
        asked = ((one.text, one.units, row) for one, row in zip(taggings, scores, strict=True))
        return list(map(Tagging.with_arguments, taggings, self.score_arguments(asked)))

    def with_network(self, arguments: ArgumentNetwork | None) -> "Tagger":
        """A copy that drafts the arguments of its scheme's roles with this network."""
        tagger = copy.copy(self)
        tagger.arguments = arguments and arguments.eval()
        tagger.drafter = arguments.drafter(self.scheme.role_names) if arguments else None
        return tagger

    def encode(
        self, texts: Sequence[str], *, cache: Cache | None = None, progress: Progress = silent
    ) -> dict[str, Tensor]:
        """No other model has the same tuned encoder, so its output is not worth keeping."""
        self.encoder.check_weights(self.config, progress)
        cache = None if self._tuned else cache
        return encode(self.encoder, texts, depth=self.config.depth, cache=cache, progress=progress)

    def altered(self, **settings: Any) -> "Tagger":
        """The same weights under other settings, such as `regresses=False`."""
        config, network = replace(self.config, **settings), copy.copy(self.network)
        network.detects_boundaries, network.regresses = config.detects_boundaries, config.regresses
        tagger = copy.copy(self)
        tagger.config, tagger.network = config, network
        return tagger

    def decode(self, sentence: str, scores: Scores, *, split: bool = True) -> Tagging:
        """Its units and heads, to which `add_arguments` adds the rest."""
        temperatures = Temperatures(*self.network.temperatures.tolist())
        return decode(sentence, scores, temperatures, split=split, scheme=self.scheme)

    def check_width(self, encodings: Mapping[str, Tensor]) -> None:
        found = next(iter(encodings.values())).shape[1] - TOKEN_FLAGS
        wanted = self.network.project.in_features - TOKEN_FLAGS
        self.encoder.check_width(found, wanted, trained_with=self.config.encoder)

    def save(self, folder: Path) -> None:
        encoder = Path(self._tuned.source) if self._tuned else None
        settings, weights = asdict(self.config), self.network.state_dict()
        weights |= self.arguments.weights() if self.arguments else {}
        saved = Saved(self.config.recipe, settings, weights, self.trained_on, self.scheme, encoder)
        write_folder(folder, "tagger", saved)

    @classmethod
    def load(cls, folder: Path, *, device: str | None = None) -> "Tagger":
        with read_folder(folder, "tagger") as saved:
            tagger = cls.restore(saved, device=device)
            if saved.encoder:
                tagger.encoder.load()  # now, since the folder may be a temporary one
        return tagger

    @classmethod
    def restore(cls, saved: Saved, *, device: str | None = None) -> "Tagger":
        heads = {name: one for name, one in saved.weights.items() if not name.startswith(PREFIX)}
        others = {n.removeprefix(PREFIX): one for n, one in saved.weights.items() if n not in heads}
        saved = saved._replace(weights=with_later_weights(heads))
        config, width = (
            saved.config(RECIPES[saved.recipe]),
            saved.weights["project.weight"].shape[1],
        )
        network = saved.network(lambda: Network(config, width, saved.scheme))
        tuned = Encoder(str(saved.encoder), device) if saved.encoder else None
        tagger = cls(config, network, trained_on=saved.trained_on, device=device, tuned=tuned)
        if not others:
            return tagger
        build = partial(ArgumentNetwork, config, width, len(saved.scheme.roles))
        return tagger.with_network(saved._replace(weights=others).network(build))
