"""A pretrained encoder and its tokenizer, as transformers has them."""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.utils.checkpoint import checkpoint

from inference import DEFAULT_ENCODER
from inference.encoder.hub import locate, no_vocabulary
from inference.errors import Message, ModelError, WenmaiError
from inference.messages import tr
from inference.progress import Progress

MIN_FILL = 0.9  # a text joins a batch only if padding would be at most a tenth of its row
CPU_BATCH = 512  # tokens: more fall out of the processor's cache
GPU_BATCH = 16_384


class Tokenised(NamedTuple):
    """One text, without special tokens."""

    ids: list[int]
    spans: list[tuple[int, int]]  # the code points that each covers


class Pretrained:
    def __init__(self, model: Any, tokenizer: Any) -> None:
        self.model, self.tokenizer = model, tokenizer
        self.autocast: torch.dtype | None = None  # for mixed precision
        self.layer_count: int = model.config.num_hidden_layers
        self.unknown: int = tokenizer.unk_token_id
        sample = tokenizer("a", return_special_tokens_mask=True)
        ids, is_special = sample["input_ids"], sample["special_tokens_mask"]
        # The special tokens before and after a text: BERT has one of each, and XLNet two after.
        self.frame = ids[: is_special.index(0)], ids[len(ids) - is_special[::-1].index(0) :]
        self._lock = threading.Lock()
        self._stacks = [
            (module, name, child)
            for module in model.modules()
            for name, child in module.named_children()
            if isinstance(child, nn.ModuleList) and len(child) == self.layer_count
        ]
        # transformers hooks the layers on the first call, so that must see them all.
        with torch.no_grad():
            model(torch.tensor([ids], device=model.device), output_hidden_states=True)

    @property
    def device(self) -> torch.device:
        return torch.device(self.model.device)

    @property
    def is_training(self) -> bool:
        return bool(self.model.training)

    def tokenise(self, texts: Sequence[str]) -> list[Tokenised]:
        found = self.tokenizer(list(texts), add_special_tokens=False, return_offsets_mapping=True)
        return list(map(Tokenised, found["input_ids"], found["offset_mapping"]))

    def window(self, limit: int) -> int:
        """How many tokens it reads at once, special ones included."""
        positions = getattr(self.model.config, "max_position_embeddings", -1)  # XLNet has -1
        return int(
            min(limit, self.tokenizer.model_max_length, positions if positions > 0 else limit)
        )

    @contextmanager
    def stopping_after(self, layers: int) -> Iterator[None]:
        """Meanwhile the later layers do not run, if the model has one plain stack of them."""
        stacks = self._stacks if len(self._stacks) == 1 else []
        with self._lock:
            try:
                for owner, name, stack in stacks:
                    setattr(owner, name, stack[: max(layers, 1)])
                yield
            finally:
                for owner, name, stack in stacks:
                    setattr(owner, name, stack)

    def recompute_layers(self) -> bool:
        """From now on, store only each layer's input for the backward pass. False if it cannot.

        transformers offers that for some models only, and not for XLNet.
        """
        layers = [layer for _, _, stack in self._stacks for layer in stack]
        plain = [layer for layer in layers if not isinstance(layer.forward, partial)]
        for layer in plain:
            layer.forward = partial(checkpoint, layer.forward, use_reentrant=False)
        return bool(plain)

    def batches(self, lengths: Sequence[int]) -> Iterator[list[int]]:
        """Indices in groups of like length, the longest first."""
        size = CPU_BATCH if self.device.type == "cpu" else GPU_BATCH
        batch: list[int] = []
        for row in sorted(range(len(lengths)), key=lambda r: -lengths[r]):
            longest = lengths[batch[0]] if batch else 0
            if lengths[row] < MIN_FILL * longest or (len(batch) + 1) * longest > size:
                yield batch
                batch = []
            batch.append(row)
        if batch:
            yield batch

    def read(self, texts: Sequence[list[int]], layers: Sequence[int]) -> Sequence[Tensor]:
        """Per text of one batch, [layers, tokens, width] on the CPU. Layer 0 is the embeddings."""
        states = self.run(texts, output_hidden_states=True).hidden_states
        picked = torch.stack([states[layer] for layer in layers], dim=1).cpu().float()
        return [state[:, : len(text)] for state, text in zip(picked, texts, strict=True)]

    def run(self, texts: Sequence[list[int]], **options: bool) -> Any:
        """The model's output for the texts, padded to the longest."""
        device, longest = self.device, max(map(len, texts))
        padding = [self.tokenizer.pad_token_id or 0] * longest
        ids = torch.tensor([[*text, *padding][:longest] for text in texts])
        mask = torch.arange(longest) < torch.tensor([len(text) for text in texts])[:, None]
        with torch.autocast(device.type, self.autocast) if self.autocast else nullcontext():
            return self.model(ids.to(device), attention_mask=mask.long().to(device), **options)

    def save(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)


def load_pretrained(source: str, dtype: torch.dtype, progress: Progress) -> Pretrained:
    from transformers import AutoModel, AutoTokenizer, logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    with explaining_failure(source):
        folder = locate(source, progress)
        tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        if len(tokenizer) <= len(tokenizer.all_special_tokens):
            raise no_vocabulary()
        # Unless told not to, transformers swaps layers for kernels that it fetches from the hub,
        # and picks those for inference, which need not have a backward pass.
        model = AutoModel.from_pretrained(
            folder, dtype=dtype, use_safetensors=True, use_kernels=False, trust_remote_code=False
        )
        # XLNet makes some of its weights float32 whatever it is asked for.
        return Pretrained(model.to(dtype), tokenizer)


@contextmanager
def explaining_failure(source: str) -> Iterator[None]:
    """Whatever goes wrong in the block is a ModelError that says what to do."""
    try:
        yield
    except Exception as error:  # the hub, its HTTP client and transformers share no base class
        told = " ".join(str(error).split())[:300] or type(error).__name__
        cause = error.message if isinstance(error, WenmaiError) else told
        remedy = _advice(source)
        raise ModelError(
            tr(
                "The encoder “{source}” cannot be loaded ({cause}). {remedy}",
                source=source,
                cause=cause,
                remedy=remedy,
            )
        ) from error


def _advice(source: str) -> Message:
    """WENMAI_ENCODER stands in for the default encoder, and does nothing for any other."""
    if source in (DEFAULT_ENCODER, os.environ.get("WENMAI_ENCODER")):
        return tr(
            "To download it through a mirror, set HF_ENDPOINT to the mirror's address. To use a "
            "copy on disk, set WENMAI_ENCODER to its folder. Then start Wenmai again."
        )
    return tr("Name a model on Hugging Face, or a folder on the machine that runs the models.")
