"""What each part of retrieval adds: the same questions, with one more part switched on each time."""

from collections.abc import Callable

from pydantic import JsonValue

from bioqa.evaluation.figures import Figures
from bioqa.evaluation.run import Run
from bioqa.settings import Settings

VARIANTS: dict[str, dict[str, JsonValue]] = {
    "dense only": {"retrieval": "dense", "rerank": False, "scope": False},
    "keywords only": {"retrieval": "keywords", "rerank": False, "scope": False},
    "hybrid": {"retrieval": "hybrid", "rerank": False, "scope": False},
    "+ reranking": {"retrieval": "hybrid", "rerank": True, "scope": False},
    "+ person scoping": {"retrieval": "hybrid", "rerank": True, "scope": True},
}

Ablation = dict[str, Figures]


def ablate(settings: Settings, run: Run, evaluate_with: Callable[[str, Settings], Run]) -> Ablation:
    """`run` was made with `settings`, and serves for the variant that has the same."""
    ablation = {}
    for name, switches in VARIANTS.items():
        variant = settings.model_copy(update=switches)
        ablation[name] = (run if variant == settings else evaluate_with(name, variant)).figures
    return ablation
