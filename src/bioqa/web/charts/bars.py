"""Counts of people as bars, each under its label, so that long names fit a phone."""

import functools
from typing import NamedTuple

from markupsafe import Markup

from bioqa.web.charts.drawing import Drawing, Link

_ROW, _BAR, _ROOM_FOR_COUNT = 40, 10, 44


class Bar(NamedTuple):
    label: str
    people: int
    link: Link = ()


@functools.lru_cache(maxsize=128)
def bar_chart(title: str, bars: tuple[Bar, ...], width: int) -> Markup:
    most = max(bar.people for bar in bars)
    drawing = Drawing(title, width, _ROW * len(bars), (0, most))
    tops = [_ROW * place for place in range(len(bars))]
    for patch in drawing.axes.barh([top + 28 for top in tops], [bar.people for bar in bars], _BAR):
        drawing.styled(patch, "bar")
    for top, bar in zip(tops, bars, strict=True):
        drawing.row(top, _ROW, f"{bar.label}: {bar.people:,} {'person' if bar.people == 1 else 'people'}", bar.link)
        drawing.write(0, top + 17, bar.label, "label", width - _ROOM_FOR_COUNT)
        drawing.write(most, top + 17, f"{bar.people:,}", "note", width, "right")
    return drawing.svg()
