"""The fitted models that turn a candidate's scores into a probability. `tools/fit_weights.py` writes their weights."""

import functools
import json
import math
from importlib import resources

Features = dict[str, float]

# The entailer is slow, and runs only where the cheap model's probability is in this range, and so could change.
DOUBT = {"span": (0.1, 0.9), "shortlist": (0.015, 0.96)}


@functools.cache
def fitted() -> dict[str, Features]:
    models: dict[str, Features] = json.loads(resources.files(__package__).joinpath("weights.json").read_text("utf-8"))
    return models


def probability(model: str, features: Features) -> float:
    logit = sum(weight * (1.0 if name == "bias" else features[name]) for name, weight in fitted()[model].items())
    return 1 / (1 + math.exp(-clip(logit, 30)))


def in_doubt(model: str, chance: float) -> bool:
    low, high = DOUBT[model]
    return low <= chance <= high


def clip(value: float, bound: float) -> float:
    return max(-bound, min(bound, value))
