"""The frozen pretrained encoder: texts in, one vector per token and layer out."""

import os
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import torch
from torch import Tensor

from inference.device import choose_device, choose_dtype
from inference.errors import ModelError
from inference.hub import locate
from inference.progress import Progress, silent

DEFAULT_ENCODER = "google-bert/bert-base-chinese"
MAX_WINDOW = 512
TOKEN_FLAGS = 2
BATCH_TOKENS = 4096
MIN_FILL = 0.8  # a text joins a batch only if padding would be at most a fifth of its row


class Encoder:
    """Loads its weights on first use, so that work on cached encodings never does."""

    def __init__(self, source: str, device: str | None) -> None:
        self.source = source
        self._device = device
        self._model: Any = None
        self._tokenizer: Any = None

    def load(self, progress: Progress = silent) -> None:
        if self._model is not None:
            return
        from transformers import AutoModel, AutoTokenizer, logging

        logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        device = choose_device(self._device)
        try:
            folder = locate(self.source, progress)
            self._tokenizer = AutoTokenizer.from_pretrained(folder)
            model = AutoModel.from_pretrained(
                folder, dtype=choose_dtype(device), use_safetensors=True
            )
        except Exception as error:  # the hub, its HTTP client and transformers share no base class
            cause = " ".join(str(error).split())[:300] or type(error).__name__
            raise ModelError(
                f"The encoder “{self.source}” cannot be loaded ({cause}). "
                "To download it through a mirror, set HF_ENDPOINT to the mirror's address. "
                "To use a copy on disk, set WENMAI_ENCODER to its folder. Then start Wenmai again.",
                f"无法加载编码器“{self.source}”（{cause}）。"
                "如需通过镜像下载，请将 HF_ENDPOINT 设为镜像地址；"
                "如需使用本地副本，请将 WENMAI_ENCODER 设为其所在文件夹。然后重新启动文脉。",
            ) from error
        self._model = model.to(device).eval()

    def check_width(self, found: int, wanted: int, *, trained_with: str) -> None:
        if found != wanted:
            raise ModelError(
                f"The encoder “{self.source}” gives vectors of {found} numbers, but this "
                f"model was trained on {wanted}. Use a copy of “{trained_with}”.",
                f"编码器“{self.source}”输出 {found} 维向量，而该模型按 {wanted} 维训练。"
                f"请使用“{trained_with}”的副本。",
            )

    def encode(self, texts: Sequence[str], *, depths: Sequence[float]) -> list[Tensor]:
        """Per text, [len(depths), tokens, width] on the CPU, special tokens left out.

        A depth is a share of the encoder's layers: 1 is the last. A text longer than the
        encoder's window is read window by window, and one without tokens gives 0 rows.
        """
        return [states for states, _ in self._read(texts, depths)]

    def encode_characters(self, texts: Sequence[str], *, depth: float) -> list[Tensor]:
        """Per text, [characters, width + TOKEN_FLAGS], one row for each code point.

        A character gets the vector of its token, such as 2016 or [UNK], then two flags: whether
        it begins the token, and whether it ends it. One that has no token, as a space, gets zeros.
        """
        encoded = []
        for text, ([tokens], spans) in zip(texts, self._read(texts, [depth]), strict=True):
            rows = torch.zeros(len(text), tokens.shape[1] + TOKEN_FLAGS)
            for token, (start, end) in zip(tokens, spans, strict=True):
                if start < end:
                    rows[start:end, :-TOKEN_FLAGS] = token
                    rows[start, -2] = rows[end - 1, -1] = 1
            encoded.append(rows)
        return encoded

    @torch.no_grad()
    def _read(
        self, texts: Sequence[str], depths: Sequence[float]
    ) -> list[tuple[Tensor, list[tuple[int, int]]]]:
        """Per text, its tokens' states and the code points that each token covers."""
        self.load()
        config = self._model.config
        layers = [round(depth * config.num_hidden_layers) for depth in depths]
        positions = getattr(config, "max_position_embeddings", -1)  # -1: no limit, as in XLNet
        windows = self._tokenizer(
            list(texts),
            truncation=True,
            max_length=min(
                MAX_WINDOW,
                self._tokenizer.model_max_length,
                positions if positions > 0 else MAX_WINDOW,
            ),
            return_overflowing_tokens=True,
            return_special_tokens_mask=True,
            return_offsets_mapping=True,
        )
        states: dict[int, Tensor] = {}
        for rows in _batches([len(ids) for ids in windows["input_ids"]]):
            batch = self._tokenizer.pad(
                {
                    key: [windows[key][r] for r in rows]
                    for key in ("input_ids", "special_tokens_mask")
                },
                return_tensors="pt",
            ).to(self._model.device)
            is_text = batch.pop("special_tokens_mask") == 0
            hidden = self._model(**batch, output_hidden_states=True).hidden_states
            # [rows, depths, tokens, width]
            picked = torch.stack([hidden[layer] for layer in layers], dim=1)
            for row, state, mask in zip(rows, picked, is_text, strict=True):
                states[row] = state[:, mask].float().cpu()
        pieces: list[list[Tensor]] = [[] for _ in texts]
        spans: list[list[tuple[int, int]]] = [[] for _ in texts]
        for row, text in enumerate(windows["overflow_to_sample_mapping"]):
            pieces[text].append(states[row])
            marked = zip(
                windows["offset_mapping"][row], windows["special_tokens_mask"][row], strict=True
            )
            spans[text] += [span for span, is_special in marked if not is_special]
        return [(torch.cat(piece, dim=1), at) for piece, at in zip(pieces, spans, strict=True)]


def _batches(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Indices in groups of like length."""
    batch: list[int] = []
    for row in sorted(range(len(lengths)), key=lambda r: -lengths[r]):
        longest = lengths[batch[0]] if batch else 0
        if lengths[row] < MIN_FILL * longest or (len(batch) + 1) * longest > BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(row)
    yield batch


_shared = lru_cache(maxsize=2)(Encoder)


def get_encoder(name: str, *, device: str | None = None) -> Encoder:
    """The process's one copy of an encoder. WENMAI_ENCODER stands in for the default one."""
    if name == DEFAULT_ENCODER:
        name = os.environ.get("WENMAI_ENCODER") or name
    return _shared(name, device)
