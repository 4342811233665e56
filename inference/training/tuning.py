"""Loads an encoder to be fine-tuned under a network, and saves it afterwards."""

import torch

from inference import ALL_LAYERS
from inference.encoder.device import choose_autocast, choose_device
from inference.encoder.frozen import Encoder
from inference.encoder.pretrained import Pretrained, load_pretrained
from inference.encoder.top_layers import TopLayers
from inference.folders.header import ENCODER_FOLDER
from inference.training.run import Run
from inference.training.stepping import explaining_lack_of_memory


def load_for_tuning(
    source: str, run: Run, *, tuned_layers: int = ALL_LAYERS, depth: float = 1
) -> Pretrained:
    """Its weights are float32, and its arithmetic 16-bit where the device has that.

    Unless all layers are tuned, only so many are: the last ones up to `depth`.
    """
    device = choose_device(run.device)
    encoder = load_pretrained(source, torch.float32, run.progress)
    with explaining_lack_of_memory():
        encoder.model.to(device)
    encoder.autocast = choose_autocast(device)
    top = round(depth * encoder.layer_count)
    if not 0 <= tuned_layers < top:
        return encoder
    return TopLayers(
        encoder, range(top - tuned_layers, top), Encoder(source, run.device), run.cache
    )


def save_tuned(encoder: Pretrained, run: Run) -> Encoder:
    """Write it into the run's model folder, and return it frozen."""
    encoder.save(run.out / ENCODER_FOLDER)
    return Encoder(str(run.out / ENCODER_FOLDER), run.device)
