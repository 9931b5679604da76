"""What answering finds, before it is put into words."""

from dataclasses import dataclass

from bioqa.schema import Citation


@dataclass(frozen=True)
class Finding:
    """One short answer, item or step of a career, with its evidence."""

    text: str
    citations: tuple[Citation, ...]
    probability: float = 1.0
    detail: str = ""
    """Shown beside it: a role and years, or a count."""
