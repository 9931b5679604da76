"""A career as bars along the years."""

import functools
from typing import NamedTuple

from markupsafe import Markup
from matplotlib.ticker import MaxNLocator

from bioqa.web.charts.drawing import NARROW, Drawing, Link

_AXIS, _BAR = 24, 12
_ROOM_FOR_YEARS = 84
# On a wide picture the words stand beside the bars, and take this share of it.
_WORDS_BESIDE = 0.5


class Span(NamedTuple):
    label: str
    detail: str
    period: str
    start: int | None
    end: int | None
    """Where only one of the two is known, the bar marks that year alone. With neither, there is none."""
    is_study: bool = False
    link: Link = ()


@functools.lru_cache(maxsize=128)
def timeline_chart(title: str, spans: tuple[Span, ...], width: int) -> Markup:
    """One of the spans must have a year."""
    years = [year for span in spans for year in (span.start, span.end) if year]
    first, last = min(years) - 1, max(years) + 2
    is_stacked = width <= NARROW
    left = first if is_stacked else last - (last - first) / (1 - _WORDS_BESIDE)
    row, room = (62, width) if is_stacked else (48, width * _WORDS_BESIDE - 12)
    drawing = Drawing(title, width, _AXIS + row * len(spans), (left, last))
    for year in MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]).tick_values(first, last):
        if first <= year < last - (last - first) / 10:
            drawing.styled(drawing.axes.axvline(year, zorder=0.5), "grid")
            drawing.write(year + (last - left) * 4 / width, 13, f"{year:.0f}", "note", width)
    for place, span in enumerate(spans):
        top = _AXIS + row * place
        drawing.row(top, row, ", ".join(filter(None, (span.label, span.detail, span.period))), span.link)
        drawing.write(left, top + 18, span.label, "label strong", room)
        drawing.write(left, top + 36, span.detail, "note", room - _ROOM_FOR_YEARS)
        drawing.write(left + (last - left) * room / width, top + 36, span.period or "no dates", "note", width, "right")
        if known := [year for year in (span.start, span.end) if year]:
            start, length = min(known), max(max(known) - min(known), 0.6)
            (patch,) = drawing.axes.barh(top + (49 if is_stacked else row / 2), length, _BAR, start)
            drawing.styled(patch, "bar study" if span.is_study else "bar")
    return drawing.svg()
