"""The fitted models that turn a candidate's scores into a probability. `training/calibration` fits them."""

import functools
import json
import math
from importlib import resources

from bioqa.domain.findings import Weighed
from bioqa.store import StoredPassage

Features = dict[str, float]

# The entailer is slow, and runs only where the cheap model's probability is in this range, and so could change.
DOUBT = {"span": (0.12, 0.85), "shortlist": (0.02, 0.96)}
# A bare "Yes", or an explanation that has none of its topic's words, shows the reader nothing to doubt. It needs the
# usual probability raised to this power, which is more.
STRICTER = 0.7


@functools.cache
def fitted() -> dict[str, Features]:
    models: dict[str, Features] = json.loads(resources.files(__package__).joinpath("weights.json").read_text("utf-8"))
    return models


def probability(model: str, features: Features) -> float:
    logit = sum(weight * (1.0 if name == "bias" else features[name]) for name, weight in fitted()[model].items())
    return 1 / (1 + math.exp(-clip(logit, 30)))


def weighed(model: str, passage: StoredPassage, claim: str, text: str, features: Features) -> Weighed:
    return Weighed(model, passage.person_id, passage.person, claim, text, probability(model, features), dict(features))


def clip(value: float, bound: float) -> float:
    return max(-bound, min(bound, value))
