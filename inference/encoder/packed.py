"""BERT for a CPU: texts end to end without padding, through int8 layers."""

import json
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import layer_norm

from inference.encoder.hub import WEIGHTS
from inference.encoder.pretrained import CPU_BATCH, Pretrained, Tokenised
from inference.encoder.quantised import Graph, Int8Linear, product, weight_levels, weights_of
from inference.grouping import runs_within

Weights = Mapping[str, Tensor]

EPSILON = 1e-12
# What a config.json must say, or leave unsaid, for `PackedBert` to compute what transformers does.
PLAIN_BERT = {
    "hidden_act": "gelu",
    "layer_norm_eps": EPSILON,
    "position_embedding_type": "absolute",
    "is_decoder": False,
}
AFTER_ATTENTION = f"""
    {product("mix", "attended")}
    mixed = Add(mix, states)
    middle = LayerNormalization<epsilon = {EPSILON}>(mixed, first_weight, first_bias)
    {product("widen", "middle")}
    active = Gelu(widen)
    {product("narrow", "active")}
    narrowed = Add(narrow, middle)
    result = LayerNormalization<epsilon = {EPSILON}>(narrowed, second_weight, second_bias)
"""
LINEAR = {"mix": "attention.output.dense", "widen": "intermediate.dense", "narrow": "output.dense"}
NORMS = {"first": "attention.output.LayerNorm", "second": "output.LayerNorm"}
PARTS = "weight", "bias"
# A tokenizer's setting, with its name in tokenizer.json and its default.
NORMALISING = {
    "do_lower_case": ("lowercase", True),
    "strip_accents": ("strip_accents", None),
    "tokenize_chinese_chars": ("handle_chinese_chars", True),
}


def is_plain_bert(config: Mapping[str, Any]) -> bool:
    agrees = all(config.get(name, usual) == usual for name, usual in PLAIN_BERT.items())
    return config.get("model_type") == "bert" and agrees


class Layer:
    def __init__(self, layer: nn.Module | Weights, heads: int) -> None:
        weights = layer.state_dict() if isinstance(layer, nn.Module) else layer
        # One product gives queries, keys and values, with attention's scale in the queries.
        scale = (len(weights["attention.self.query.bias"]) / heads) ** -0.5
        projections = [
            [weights[f"attention.self.{n}.{p}"] for n in ("query", "key", "value")] for p in PARTS
        ]
        self.project = Int8Linear(
            *(torch.cat([query * scale, *rest]) for query, *rest in projections)
        )
        arrays = {
            f"{name}_{part}": weights[f"{place}.{part}"].float().numpy()
            for name, place in NORMS.items()
            for part in PARTS
        }
        for name, place in LINEAR.items():
            arrays |= weights_of(name, weights[f"{place}.weight"], weights[f"{place}.bias"])
        self.finish = Graph(("attended", "states"), AFTER_ATTENTION, arrays)
        self.heads = heads

    def __call__(self, states: Tensor, lengths: list[int]) -> Tensor:
        attended = torch.cat([self._attend(text) for text in self.project(states).split(lengths)])
        return self.finish(attended, states)

    def _attend(self, text: Tensor) -> Tensor:
        """At these lengths, plain products take half as long as torch's fused attention."""
        # each [heads, tokens, width / heads]
        query, key, value = text.view(len(text), 3, self.heads, -1).permute(1, 2, 0, 3).contiguous()
        return torch.bmm(query.bmm(key.mT).softmax(dim=-1), value).transpose(0, 1).flatten(1)


class PackedBert(Pretrained):
    def __init__(self, model: Any, tokenizer: Any) -> None:
        super().__init__(model, tokenizer)
        self._pack(model.state_dict(), model.config.num_attention_heads)
        model.encoder.layer, self._stacks = nn.ModuleList(), []  # frees the unquantised weights

    def _pack(self, weights: Weights, heads: int) -> None:
        def pack(number: int) -> Layer:
            return Layer(_under(f"encoder.layer.{number}.", weights), heads)

        weight_levels()  # before the threads, which would each find it out
        with ThreadPoolExecutor(min(torch.get_num_threads(), 4)) as pool:
            self.layers = list(pool.map(pack, range(self.layer_count)))
        embeddings = _under("embeddings.", weights).items()
        self._embeddings = {name: one.to(torch.float32, copy=True) for name, one in embeddings}

    @contextmanager
    def stopping_after(self, layers: int) -> Iterator[None]:
        yield  # `read` does so by itself

    def batches(self, lengths: Sequence[int]) -> Iterator[list[int]]:
        """A few texts are still spread over the cores, since a batch runs on one."""
        rows = sorted(range(len(lengths)), key=lambda row: -lengths[row])
        share = sum(lengths) // (2 * torch.get_num_threads())
        return runs_within(min(CPU_BATCH, max(share, CPU_BATCH // 8)), rows, lengths.__getitem__)

    def read(self, texts: Sequence[list[int]], layers: Sequence[int]) -> Sequence[Tensor]:
        lengths = [len(text) for text in texts]
        # each [tokens of all texts, width]
        states = [self._embed(texts)]
        for layer in self.layers[: max(layers)]:
            states.append(layer(states[-1], lengths))
        return torch.stack([states[layer] for layer in layers]).split_with_sizes(lengths, 1)

    def _embed(self, texts: Sequence[list[int]]) -> Tensor:
        words, kinds, places = (
            self._embeddings[f"{name}_embeddings.weight"]
            for name in ("word", "token_type", "position")
        )
        summed = torch.cat([words[text] + kinds[0] + places[: len(text)] for text in texts])
        weight, bias = (self._embeddings[f"LayerNorm.{part}"] for part in PARTS)
        return layer_norm(summed, weight.shape, weight, bias, EPSILON)


class UnusualBertError(Exception):
    """Only transformers can tell what the folder means."""


class StoredBert(PackedBert):
    """Read straight from its files: importing transformers takes longer than parsing an article."""

    def __init__(self, folder: Path) -> None:
        try:
            config, settings = (
                json.loads((folder / name).read_bytes())
                for name in ("config.json", "tokenizer_config.json")
            )
            self._words = Tokenizer.from_file(str(folder / "tokenizer.json"))
            if not (is_plain_bert(config) and _is_plain_tokenizer(self._words, settings, folder)):
                raise ValueError("it is not a plain BERT")
            weights = _read_weights(folder / WEIGHTS)
            self.layer_count, heads = config["num_hidden_layers"], config["num_attention_heads"]
            positions = len(weights["embeddings.position_embeddings.weight"])
            self._window = min(positions, settings.get("model_max_length", positions))
        except Exception as error:  # tokenizers raises Exception itself
            raise UnusualBertError from error
        self._words.no_truncation()
        self._words.no_padding()
        special = {t.content: at for at, t in self._words.get_added_tokens_decoder().items()}
        first, last, self.unknown = (special[name] for name in ("[CLS]", "[SEP]", "[UNK]"))
        self.frame, self.autocast = ([first], [last]), None
        self._pack(weights, heads)

    @property
    def device(self) -> torch.device:
        return torch.device("cpu")

    @property
    def is_training(self) -> bool:
        return False

    def window(self, limit: int) -> int:
        return int(min(limit, self._window))

    def tokenise(self, texts: Sequence[str]) -> list[Tokenised]:
        found = self._words.encode_batch(list(texts), add_special_tokens=False)
        return [Tokenised(one.ids, one.offsets) for one in found]


def _is_plain_tokenizer(words: Tokenizer, settings: Mapping[str, Any], folder: Path) -> bool:
    """transformers builds a BERT's tokenizer anew from its settings. Would it come out the same?"""
    added = {token.content for token in words.get_added_tokens_decoder().values()}
    return (
        settings.get("tokenizer_class", "BertTokenizer") in ("BertTokenizer", "BertTokenizerFast")
        and added == {"[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"}
        and words.get_vocab_size() > len(added)
        and not (folder / "added_tokens.json").exists()
        and all(
            getattr(words.normalizer, name) == settings.get(setting, usual)
            for setting, (name, usual) in NORMALISING.items()
        )
    )


def _read_weights(file: Path) -> Weights:
    """Under today's names. The first BERTs were saved with others, and below a language model."""
    return {
        name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias"): weight
        for name, weight in safetensors.torch.load_file(file).items()
    }


def _under(prefix: str, weights: Weights) -> Weights:
    return {n.removeprefix(prefix): weight for n, weight in weights.items() if n.startswith(prefix)}
