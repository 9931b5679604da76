"""Whether a change helped: two runs, question by question."""

from pydantic import BaseModel, Field

from bioqa.errors import BioQAError
from bioqa.evaluation.figures import Figures, mean_figures
from bioqa.evaluation.result import Result
from bioqa.evaluation.run import Run


class Change(BaseModel):
    id: str
    question: str
    before: float
    after: float
    was: str
    now: str


class Comparison(BaseModel):
    paired: int
    unpaired: int = Field(description="Questions in one run only, or whose labels differ.")
    differences: Figures = Field(description="This run less the saved one, over the paired questions.")
    fixed: list[Change]
    broken: list[Change]
    changed: list[str] = Field(description="The settings, models and corpus that differ.")


def compare(saved: Run, run: Run) -> Comparison:
    earlier = {_identity(result): result for result in saved.results}
    pairs = [(earlier[key], result) for result in run.results if (key := _identity(result)) in earlier]
    if not pairs:
        raise BioQAError(f"The saved run, of {saved.question_set}, shares no question and labels with this one.")
    return Comparison(
        paired=len(pairs),
        unpaired=len(earlier.keys() ^ {_identity(result) for result in run.results}),
        differences=mean_figures(
            {name: value - old.values[name] for name, value in new.values.items() if name in old.values}
            for old, new in pairs
        ),
        fixed=[_change(old, new) for old, new in pairs if new.score > old.score],
        broken=[_change(old, new) for old, new in pairs if new.score < old.score],
        changed=_changed(saved, run),
    )


def _identity(result: Result) -> str:
    """Not the id, which shifts with the line when a set has none. An edited label must not pass for a fix."""
    return result.question.model_dump_json(exclude={"id", "tags"})


def _change(old: Result, new: Result) -> Change:
    question = new.question
    return Change(
        id=question.id, question=question.question, before=old.score, after=new.score, was=old.got, now=new.got
    )


def _changed(saved: Run, run: Run) -> list[str]:
    before, after = ({**each.models, **each.settings} for each in (saved, run))
    changed = [f"{name}: {before.get(name)} -> {value}" for name, value in after.items() if before.get(name) != value]
    return changed if saved.corpus_hash == run.corpus_hash else [*changed, "the corpus"]
