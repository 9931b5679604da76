"""`--batch FILE`: one result for each JSON line, under that line's id. A bad row does not stop the rest."""

import codecs
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel

from bioqa.cli.terminal import say, say_json
from bioqa.errors import BioQAError, InputError, NotFoundError

Result = TypeVar("Result", bound=BaseModel)


def run_batch(file: str, work: Callable[[dict[str, Any]], Result], show: Callable[[Result], None] | None) -> int:
    """Print each result with `show`, or without it as JSON. A row that has no id gets its line number."""
    for number, line in enumerate(_lines(file), 1):
        if not line.strip():
            continue
        row_id: object = number
        try:
            row = _parse(line, number)
            row_id = row.get("id", number)
            result = work(row)
        except (InputError, NotFoundError) as error:
            say_json({"id": row_id, "error": str(error)})
            continue
        except BioQAError:
            raise  # The index or a model is at fault, and every other row would fail too.
        except Exception as error:
            say_json({"id": row_id, "error": f"Unexpected {type(error).__name__}: {error}"})
            continue
        if show is None:
            say_json({"id": row_id} | result.model_dump())
        else:
            say(f"== {row_id}")
            show(result)
    return 0


def _lines(file: str) -> list[bytes]:
    try:
        data = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
    except OSError as error:
        raise BioQAError(f"The batch file {file} cannot be read: {error.strerror}.") from error
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # As PowerShell's `>` writes it.
        data = data.decode("utf-16", "replace").encode()
    return data.removeprefix(codecs.BOM_UTF8).splitlines()


def _parse(line: bytes, number: int) -> dict[str, Any]:
    try:
        row = json.loads(line.decode(), parse_constant=str)  # NaN is not JSON, and must not be echoed as an id.
    except (ValueError, RecursionError) as error:
        raise InputError("row", f"Line {number} is not JSON in UTF-8: {error}.") from None
    if not isinstance(row, dict):
        raise InputError("row", f"Line {number} is not a JSON object.")
    return row
