"""A person between their advisers and their students, as a small graph with a row for each."""

import functools
from typing import NamedTuple

from markupsafe import Markup
from matplotlib.patches import Circle, PathPatch
from matplotlib.path import Path

from bioqa.web.charts.drawing import NARROW, Drawing, Link

_ROW, _ROOM_FOR_RELATION = 34, 56
_PERSON_AT, _OTHERS_AT = 8, 36


class Node(NamedTuple):
    name: str
    link: Link
    has_bio: bool


@functools.lru_cache(maxsize=128)
def lineage_chart(name: str, advisers: tuple[Node, ...], students: tuple[Node, ...]) -> Markup:
    rows = [
        *((node, "adviser", _OTHERS_AT) for node in advisers),
        (Node(name, (), True), "", _PERSON_AT),
        *((node, "student", _OTHERS_AT) for node in students),
    ]
    drawing = Drawing("Advisers and students", NARROW, _ROW * len(rows))
    centre = _PERSON_AT, _ROW * (len(advisers) + 0.5)
    for place, (node, relation, x) in enumerate(rows):
        y = _ROW * (place + 0.5)
        if relation:
            drawing.row(y - _ROW / 2, _ROW, f"{node.name}, {relation}", node.link)
            turn = y + (_ROW / 2 if place < len(advisers) else -_ROW / 2)
            bend = [centre, (_PERSON_AT, turn), (_PERSON_AT, y), (x, y)]
            edge = PathPatch(Path(bend, [Path.MOVETO, Path.LINETO, Path.CURVE3, Path.CURVE3]))
            drawing.styled(drawing.axes.add_patch(edge), "edge")
            drawing.write(NARROW, y + 4, relation, "note", NARROW, "right")
        kind = "self" if not relation else "known" if node.has_bio else "unknown"
        drawing.styled(drawing.axes.add_patch(Circle((x, y), 5 if relation else 7, zorder=2)), f"node {kind}")
        drawing.write(x + 14, y + 4, node.name, f"label {kind}", NARROW - x - 14 - _ROOM_FOR_RELATION)
    return drawing.svg()
