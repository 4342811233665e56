"""The encoder alone, on one core, under each runtime that could run it.

Usage: python -m benchmarks.runtimes ARTICLES [RUNTIME ...]

It needs `pip install openvino nncf torchao`, which Wenmai itself does not. All read the same texts
up to the parser's layer, in turn, so that they meet the same other load. The times are CPU times.
"""

import argparse
import os
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from annotate.formats.article import Article
from annotate.formats.files import find_files
from annotate.formats.readers import read_articles
from inference import DEFAULT_ENCODER
from inference.encoder.frozen import Encoder, source_of
from inference.encoder.pretrained import Pretrained, load_pretrained
from inference.encoder.tokens import read_framed
from inference.progress import silent

LAYERS = 10
REPEATS = 3

Texts = Sequence[list[int]]
Reader = Callable[[Texts], Sequence[Tensor]]  # per text, [tokens, width]


class Plain(nn.Module):
    """Transformers' model, as a function that can be exported."""

    def __init__(self) -> None:
        super().__init__()
        self.bert = load().model
        self.bert.encoder.layer = self.bert.encoder.layer[:LAYERS]
        self.eval()

    def forward(self, ids: Tensor) -> Any:
        states = self.bert.embeddings(ids, torch.zeros_like(ids))
        return self.bert.encoder(states).last_hidden_state


def load() -> Pretrained:
    return load_pretrained(source_of(DEFAULT_ENCODER), torch.float32, silent)


def reader_of(encoder: Pretrained) -> Reader:
    return lambda texts: [states[0] for states in read_framed(encoder, texts, [LAYERS])]


def one_at_a_time(run: Callable[[Any], Any]) -> Reader:
    """Without padding. On one core, batches of paragraphs are no faster."""
    return lambda texts: [torch.as_tensor(run(torch.tensor([text]).numpy())[0]) for text in texts]


def float32(texts: Texts) -> Reader:
    return reader_of(load())


def wenmai(texts: Texts) -> Reader:
    return reader_of(Encoder(source_of(DEFAULT_ENCODER), "cpu").load())


def exported(texts: Texts) -> Reader:
    """The usual way with ONNX Runtime: export the whole model, and have it quantised."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    runtime, tools = map(import_module, ("onnxruntime", "onnxruntime.quantization"))
    options = runtime.SessionOptions()
    options.intra_op_num_threads = 1
    with tempfile.TemporaryDirectory() as folder:
        whole, small = f"{folder}/float.onnx", f"{folder}/int8.onnx"
        sample, axes = (torch.tensor(texts[:1]),), {"ids": {1: "tokens"}}
        torch.onnx.export(
            Plain(), sample, whole, input_names=["ids"], dynamic_axes=axes, dynamo=False
        )
        tools.quantize_dynamic(whole, small, ["MatMul"], per_channel=True, reduce_range=True)
        session = runtime.InferenceSession(small, options)
    return one_at_a_time(lambda ids: session.run(None, {"ids": ids})[0])


def openvino(texts: Texts) -> Reader:
    """With static int8, calibrated on the texts that it is then timed on."""
    runtime, nncf = map(import_module, ("openvino", "nncf"))
    model = runtime.convert_model(Plain(), example_input=torch.tensor(texts[:1]), input=[1, -1])
    samples = nncf.Dataset([torch.tensor([text]).numpy() for text in texts])
    model = nncf.quantize(model, samples, model_type=nncf.ModelType.TRANSFORMER)
    compiled = runtime.compile_model(model, "CPU", {"INFERENCE_NUM_THREADS": 1})
    return one_at_a_time(lambda ids: compiled(ids)[0])


def torchao(texts: Texts) -> Reader:
    """Without torch.compile, which would need a C++ compiler on every user's machine."""
    tools, encoder = import_module("torchao.quantization"), load()
    tools.quantize_(encoder.model.encoder, tools.Int8DynamicActivationInt8WeightConfig())
    return reader_of(encoder)


@torch.no_grad()
def compare(runtimes: Sequence[tuple[str, Callable[[Texts], Reader]]], texts: Texts) -> None:
    """The first is the one that the others are measured against."""
    readers, ready, states = {}, {}, {}
    for name, prepare in runtimes:
        started = time.process_time()
        readers[name] = prepare(texts)
        readers[name](texts[:1])
        ready[name] = time.process_time() - started
    seconds: dict[str, list[float]] = {name: [] for name in readers}
    for _ in range(REPEATS):
        for name, read in readers.items():
            started = time.process_time()
            states[name] = torch.cat(list(read(texts))).float()
            seconds[name].append(time.process_time() - started)
    first, tokens = runtimes[0][0], sum(map(len, texts))
    print(f"{tokens} tokens, {torch.backends.cpu.get_cpu_capability()}")
    for name, runs in seconds.items():
        ratio = statistics.median(a / b for a, b in zip(seconds[first], runs, strict=True))
        error = (states[name] - states[first]).norm() / states[first].norm()
        print(
            f"{name:10}{tokens / statistics.median(runs):6.0f} tokens a second, {ratio:.2f} times, "
            f"error {error:.1%}, ready in {ready[name]:.1f} s"
        )


def main() -> None:
    runtimes = {one.__name__: one for one in (wenmai, exported, openvino, torchao)}
    parser = argparse.ArgumentParser()
    parser.add_argument("articles", type=Path)
    parser.add_argument("names", nargs="*", help=f"default: {' '.join(runtimes)}")
    asked = parser.parse_args()
    torch.set_num_threads(1)
    articles = [a for a in read_articles(find_files([asked.articles])) if isinstance(a, Article)]
    paragraphs = [text for article in articles for text in article.paragraphs]
    texts = load().tokenizer(paragraphs, truncation=True, max_length=512)["input_ids"]
    chosen = [("float32", float32), *((name, runtimes[name]) for name in asked.names or runtimes)]
    compare(chosen, texts)


if __name__ == "__main__":
    main()
