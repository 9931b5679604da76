"""CSV in which text stays text when a spreadsheet opens it."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence

# A spreadsheet runs a cell that starts with one of these as a formula; some also after spaces, or in full width.
_FORMULA_STARTS = ("=", "+", "-", "@")


def to_csv(rows: Iterable[Sequence[object]], *, delimiter: str = ",") -> str:
    """Rows as CSV, with an apostrophe before text that looks like a formula. Save it as `utf-8-sig`, for Excel."""
    out = io.StringIO()
    # All text is quoted, or a spreadsheet that splits on semicolons could find a formula in the middle of a cell.
    writer = csv.writer(out, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_guard(cell) for cell in row] for row in rows)
    return out.getvalue()


def from_cell(cell: str) -> str:
    """The text that `to_csv` was given for this cell."""
    return cell[1:] if cell.startswith("'") and _is_formula(cell) else cell


def _guard(cell: object) -> object:
    if cell is None or isinstance(cell, int | float):
        return cell
    text = str(cell)
    return f"'{text}" if _is_formula(text) else text


def _is_formula(text: str) -> bool:
    """Leading apostrophes are passed over, so that `from_cell` can tell the text's own from the one that was added."""
    return unicodedata.normalize("NFKC", text).lstrip("'").lstrip().startswith(_FORMULA_STARTS)
