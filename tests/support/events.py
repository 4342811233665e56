"""Sentences whose heads have arguments, and a tiny tagger that drafts them. All are fictional."""

import re
from dataclasses import replace

from inference import load_tagger
from inference.predicate.units import Argument
from inference.schemes import ARGUMENTS
from tests.support.judgments import OBJECTS, PEOPLE, crime

PHRASES = {"agent": PEOPLE, "patient": OBJECTS, "time": ["案发后", "当日"]}
SIZES = {"members": 2, "argument_hidden": 16, "argument_vector": 16}


def with_arguments(example, phrases=PHRASES):
    """A unit that names nobody has the agent of the one before it."""
    units, agents = [], []
    for unit in example.units:
        found = [
            Argument(role, match.span())
            for role, words in phrases.items()
            for match in re.compile("|".join(words)).finditer(example.text, unit.start, unit.end)
        ]
        agents = [one for one in found if one.role == "agent"] or agents
        arguments = sorted({*found, *agents}, key=lambda one: one.span)
        units.append(replace(unit, arguments=tuple(arguments)))
    return replace(example, units=units)


def event(seed, phrases=PHRASES):
    return with_arguments(crime(seed), phrases)


def save_tagger(parent_folder, folder):
    """The tiny tagger's heads, with a network for arguments."""
    from inference.predicate.adapting import adapt
    from inference.predicate.arguments.training import train
    from inference.progress import silent

    tagger = adapt(load_tagger(parent_folder), ARGUMENTS)
    tagger.config = replace(tagger.config, argument_dropout=0, argument_rate=0.03, **SIZES)
    examples = [event(seed) for seed in range(100)]
    encodings = tagger.encode([example.text for example in examples])
    network = train(examples, encodings, tagger.config, ARGUMENTS.role_names, progress=silent)
    tagger.with_network(network).save(folder)
