"""A tiny encoder, and models that are trained on it in seconds."""

from dataclasses import replace

import torch
from transformers import BertConfig, BertModel, BertTokenizer

from inference.discourse.config import ClauseConfig, Config, PaperConfig
from inference.discourse.examples import Corpus
from inference.discourse.recipes import fit
from inference.discourse.trees.tree import Example
from inference.encoder.frozen import get_encoder
from inference.predicate import config as tagger_config
from inference.predicate import training as tagger_training
from inference.schemes import HEADS
from inference.training.run import Run
from tests.support.clauses import causes
from tests.support.judgments import WORDS, crime
from tests.support.texts import NODES, PARAGRAPHS, PLAIN, SUBJECTS, TITLE, two_subjects


def save_encoder(folder):
    characters = sorted(set(PLAIN).union(*SUBJECTS, *WORDS))
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters]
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


def save_parser(encoder, folder):
    config = Config(encoder=str(encoder), members=1, hidden=16, learning_rate=0.01)
    fit(Corpus(examples=[two_subjects(seed) for seed in range(32)]), config, Run(out=folder))


def save_news_parser(encoder, folder):
    """It knows one article and its openings, with the root wrong, for browser tests to correct."""
    nodes = [replace(NODES[0], relation="Supplement"), *NODES[1:]]
    examples = [Example(TITLE, PARAGRAPHS[: 5 - cut], nodes[cut:]) for cut in range(3)]
    config = Config(
        encoder=str(encoder), members=1, hidden=16, learning_rate=0.01, vector_dropout=0, dropout=0
    )
    fit(Corpus(examples=examples * 8), config, Run(out=folder))


def save_paper_parser(encoder, folder):
    config = PaperConfig(encoder=str(encoder), hidden=16, learning_rate=0.01, epochs=4)
    fit(Corpus(examples=[two_subjects(seed) for seed in range(8)]), config, Run(out=folder))


def save_clause_parser(encoder, folder):
    sizes = {"segmenters": 1, "members": 1, "hidden": 16, "dropout": 0, "run_together": 0}
    config = ClauseConfig(
        encoder=str(encoder), learning_rate=0.01, vector_dropout=0, epochs=50, **sizes
    )
    fit(Corpus(examples=[causes(seed) for seed in range(16)]), config, Run(out=folder))


def tagger(encoder):
    config = tagger_config.Config(
        encoder=str(encoder), hidden=32, dropout=0, epochs=16, batch_size=300, learning_rate=0.02
    )
    examples = [crime(seed) for seed in range(100)]
    encodings = tagger_training.encode_all(get_encoder(config.encoder), examples, config)
    return tagger_training.train(examples, encodings, config, scheme=HEADS)
