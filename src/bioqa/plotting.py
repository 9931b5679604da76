"""A Matplotlib figure as an SVG element, to put inside a page."""

import io
import threading
from typing import Any

import matplotlib
from lxml import etree
from matplotlib.figure import Figure

_POINTS_AN_INCH = 72
_lock = threading.Lock()  # Matplotlib's settings are global.


def figure_of(width: float, height: float) -> Figure:
    """In pixels of the page."""
    return Figure(figsize=(width / _POINTS_AN_INCH, height / _POINTS_AN_INCH), frameon=False)


def svg_of(figure: Figure) -> Any:
    """Its words stay text, and the same figure gives the same SVG."""
    out = io.BytesIO()
    with _lock, matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "bioqa"}):
        figure.savefig(out, format="svg")
    return etree.fromstring(out.getvalue())
