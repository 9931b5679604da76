"""Plots as inline SVG, drawn by Matplotlib. They need no script, and take their colours from the page."""

from bioqa.web.charts.bars import Bar, bar_chart
from bioqa.web.charts.drawing import Link
from bioqa.web.charts.lineage import Node, lineage_chart
from bioqa.web.charts.timeline import Span, timeline_chart

__all__ = ["Bar", "Link", "Node", "Span", "bar_chart", "lineage_chart", "timeline_chart"]
