"""A tiny encoder and a parser and a tagger trained on it, all built on the spot."""

import pytest
import torch
from hypothesis import settings
from transformers import BertConfig, BertModel, BertTokenizer

from inference.discourse.clauses.config import ClauseConfig
from inference.discourse.clauses.training import fit
from inference.discourse.config import Config
from inference.discourse.fast.encoding import encode_all
from inference.discourse.fast.training import train
from inference.encoder import get_encoder
from inference.predicate import config as tagger_config
from inference.predicate import training as tagger_training
from inference.runs import Run
from tests.support.clauses import causes
from tests.support.judgments import WORDS, crime
from tests.support.texts import PLAIN, SUBJECTS, two_subjects

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.register_profile("thorough", settings.get_profile("seeded"), max_examples=1000)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    tokens = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        *sorted(set(PLAIN).union(*SUBJECTS, *WORDS)),
    ]
    BertTokenizer(vocab={token: at for at, token in enumerate(tokens)}).save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(tokens),
        hidden_size=16,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=32,
        max_position_embeddings=64,
    )
    BertModel(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def tiny_parser(tiny_encoder):
    config = Config(encoder=str(tiny_encoder), members=1, hidden=16, learning_rate=0.01)
    examples = [two_subjects(seed) for seed in range(32)]
    return train(examples, encode_all(get_encoder(config.encoder), examples, config), config)


@pytest.fixture(scope="session")
def tiny_model(tiny_parser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    tiny_parser.save(folder)
    return folder


@pytest.fixture(scope="session")
def tiny_clause_model(tiny_encoder, tmp_path_factory):
    sizes = {"segmenters": 1, "members": 1, "hidden": 16, "dropout": 0, "run_together": 0}
    config = ClauseConfig(
        encoder=str(tiny_encoder), learning_rate=0.01, vector_dropout=0, epochs=50, **sizes
    )
    folder = tmp_path_factory.mktemp("clauses")
    fit([causes(seed) for seed in range(16)], config, Run(out=folder))
    return folder


@pytest.fixture(scope="session")
def tiny_tagger(tiny_encoder):
    config = tagger_config.Config(
        encoder=str(tiny_encoder),
        hidden=32,
        dropout=0,
        epochs=16,
        batch_size=300,
        learning_rate=0.02,
    )
    examples = [crime(seed) for seed in range(100)]
    encodings = tagger_training.encode_all(get_encoder(config.encoder), examples, config)
    return tagger_training.train(examples, encodings, config)


@pytest.fixture(scope="session")
def tiny_tagger_model(tiny_tagger, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tagger")
    tiny_tagger.save(folder)
    return folder
