"""A trained tagger: its model folder, and sentences in, units and heads out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

import torch
from torch import Tensor

from inference.encoder import TOKEN_FLAGS, get_encoder
from inference.errors import WenmaiError
from inference.folder import read_folder, write_folder
from inference.predicate.config import Config
from inference.predicate.decoding import Tagging, Temperatures, decode
from inference.predicate.encoding import TEXTS_AT_ONCE, encode
from inference.predicate.network import Network
from inference.predicate.scoring import Scores, score_all
from inference.predicate.units import check_length
from inference.progress import Progress, silent


class Tagger:
    def __init__(
        self,
        config: Config,
        network: Network,
        *,
        trained_on: Iterable[int],
        device: str | None = None,
    ) -> None:
        self.config = config
        self.network = network.eval()
        self.trained_on = frozenset(trained_on)  # each sentence's `Example.fingerprint`
        self.encoder = get_encoder(config.encoder, device=device)

    def tag(self, sentence: str, *, split: bool = True) -> Tagging:
        """Find a sentence's units and their heads. With `split` off, it is one unit."""
        return self.tag_all([sentence], split=split)[0]

    def tag_all(
        self, sentences: Sequence[str], *, split: bool = True, progress: Progress = silent
    ) -> list[Tagging]:
        """Like `tag` on each sentence, but faster."""
        scores = self.score(sentences, progress=progress)
        return [self.decode(*pair, split=split) for pair in zip(sentences, scores, strict=True)]

    def score(self, sentences: Sequence[str], *, progress: Progress = silent) -> list[Scores]:
        """`progress` hears of the encoder's download, if this is the first call to need it."""
        if isinstance(sentences, str):
            raise TypeError("sentences must be a list of strings, not one string")
        for sentence in sentences:
            if not sentence:
                raise WenmaiError("A sentence is empty.", "有一个句子为空。")
            check_length(sentence)
        self.encoder.load(progress)
        scores = []
        for at in range(0, len(sentences), TEXTS_AT_ONCE):
            texts = sentences[at : at + TEXTS_AT_ONCE]
            encodings = encode(self.encoder, texts, depth=self.config.depth)
            self.check_width(encodings)
            scores += score_all(self.network, texts, encodings)
        return scores

    def decode(self, sentence: str, scores: Scores, *, split: bool = True) -> Tagging:
        temperatures = Temperatures(*self.network.temperatures.tolist())
        return decode(sentence, scores, temperatures, split=split)

    def check_width(self, encodings: Mapping[str, Tensor]) -> None:
        found = next(iter(encodings.values())).shape[1] - TOKEN_FLAGS
        wanted = self.network.project.in_features - TOKEN_FLAGS
        self.encoder.check_width(found, wanted, trained_with=self.config.encoder)

    def save(self, folder: Path) -> None:
        weights = self.network.state_dict() | {"trained_on": torch.tensor(sorted(self.trained_on))}
        write_folder(folder, "tagger", asdict(self.config), weights)

    @classmethod
    def load(cls, folder: Path, *, device: str | None = None) -> "Tagger":
        with read_folder(folder, "tagger") as (settings, weights):
            config = Config(**settings)
            trained_on = weights.pop("trained_on").tolist()
            network = Network(config, weights["project.weight"].shape[1])
            network.load_state_dict(weights)
        return cls(config, network, trained_on=trained_on, device=device)
