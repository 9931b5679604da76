"""One evaluation: what was run, its figures, and each question's result. As JSON, it is a saved run."""

import json
from collections import Counter
from pathlib import Path

from pydantic import BaseModel, Field, JsonValue, ValidationError

from bioqa.errors import BioQAError
from bioqa.evaluation.diagnosis import RETRIEVAL_CUTOFF, STAGES, Stage
from bioqa.evaluation.figures import Figures
from bioqa.evaluation.question import RowNote
from bioqa.evaluation.result import Result
from bioqa.evaluation.sets.files import read_text
from bioqa.evaluation.staleness import StaleNote
from bioqa.schema import IndexStatus

FORMAT_VERSION = 1  # Raise it when a saved field changes its meaning, and keep reading the older runs.


class MeasuredIndex(IndexStatus):
    location: str

    def __str__(self) -> str:
        return f"{self.location} (people: {self.people:,}, passages: {self.passages:,}, version {self.version[:8]})"


class Run(BaseModel):
    format_version: int = FORMAT_VERSION
    created_at: str
    question_set: str
    corpus_hash: str
    index: MeasuredIndex | None = Field(default=None, description="Some saved runs do not say.")
    models: dict[str, str]
    settings: dict[str, JsonValue]
    metrics: dict[str, float] = Field(description="The values of `figures`, and `overall` for each kind.")
    figures: Figures
    by_kind: dict[str, Figures]
    by_tag: dict[str, Figures]
    stale: list[StaleNote]
    bad_rows: list[RowNote]
    warnings: list[str] = []
    results: list[Result]

    @property
    def headline(self) -> str:
        """The name of the one figure that stands for the run."""
        return "overall" if "overall" in self.metrics else f"hit@{RETRIEVAL_CUTOFF}"

    @property
    def set_aside(self) -> int:
        """How many questions the bios have outdated."""
        return sum(not note.scored for note in self.stale)

    @property
    def failures(self) -> list[Result]:
        """Wrong answers first, since they do more harm than none."""
        failed = (result for result in self.results if result.stage)
        return sorted(failed, key=lambda result: (not result.values.get("wrong"), result.score))

    @property
    def losses(self) -> dict[Stage, int]:
        counts = Counter(result.stage for result in self.results)
        return {stage: counts[stage] for stage in STAGES if counts[stage]}


def load_run(path: Path) -> Run:
    advice = "Make one with `bioqa eval --save FILE`."
    try:
        saved = json.loads(read_text(path))
    except (ValueError, RecursionError):
        raise BioQAError(f"{path} is not a saved run: it is not valid JSON. {advice}") from None
    version = saved.get("format_version") if isinstance(saved, dict) else None
    if not isinstance(version, int):
        raise BioQAError(f"{path} is not a saved run: it has no format_version. {advice}")
    if version > FORMAT_VERSION:
        raise BioQAError(f"{path} has format {version}, and this bioqa reads up to {FORMAT_VERSION}. Upgrade bioqa.")
    try:
        return Run.model_validate(saved)
    except ValidationError as error:
        problem = error.errors()[0]
        raise BioQAError(f"{path} is damaged at {'.'.join(map(str, problem['loc']))}: {problem['msg']}.") from None
