"""The report's charts, whose values all run from 0 to 1. They take their colours from report.css."""

from collections.abc import Mapping, Sequence

from lxml import etree
from markupsafe import Markup
from matplotlib.axes import Axes

from bioqa.evaluation.curves import Points
from bioqa.evaluation.figures import Figure
from bioqa.plotting import figure_of, svg_of

_WIDTH, _ROW = 440, 26
_QUARTERS = (0, 0.25, 0.5, 0.75, 1)
# Matplotlib takes no CSS variable, so each is drawn in a colour that stands for it.
_COLOURS = {
    name: f"#0000{number:02x}" for number, name in enumerate(("ink", "soft", "rule", "bar", "blue", "amber"), 1)
}
_SERIES = ((_COLOURS["blue"], "solid"), (_COLOURS["amber"], "dashed"))


def bars(groups: Mapping[str, Mapping[str, Figure]], name: str) -> Markup:
    """One figure for each group that has it, with its interval."""
    rows = {group: figures[name] for group, figures in groups.items() if name in figures}
    axes, places = _axes(_ROW * len(rows) + 28, left=130, right=50, bottom=24), range(len(rows))
    axes.barh(places, [figure.value for figure in rows.values()], 0.6, color=_COLOURS["bar"])
    for place, figure in enumerate(rows.values()):
        axes.plot((figure.low, figure.high), (place, place), "|-", color=_COLOURS["ink"], linewidth=1, clip_on=False)
        axes.text(1.04, place, f"{figure.value:.2f}", color=_COLOURS["soft"], size=12, verticalalignment="center")
    axes.set(xlim=(0, 1), xticks=(0, 0.5, 1), ylim=(len(rows) - 0.5, -0.5))
    axes.set_yticks(places, [f"{group} ({figure.count})" for group, figure in rows.items()], parse_math=False)
    axes.grid(axis="x", color=_COLOURS["rule"])
    return _inline(axes, f"{name} by kind")


def lines(series: Mapping[str, Points], ticks: Sequence[float], x_label: str, y_label: str) -> Markup:
    """Each line ends in a dot."""
    axes = _axes(250, left=58, right=16, bottom=44)
    for (name, points), (colour, style) in zip(series.items(), _SERIES, strict=False):
        across, up = zip(*points, strict=True)
        axes.plot(across, up, color=colour, linestyle=style, marker="o", markevery=[-1], label=name, clip_on=False)
    axes.set(xlim=(ticks[0], ticks[-1]), xticks=ticks, ylim=(0, 1), yticks=_QUARTERS)
    axes.set_xlabel(x_label, color=_COLOURS["soft"], size=12)
    axes.set_ylabel(y_label, color=_COLOURS["soft"], size=12)
    axes.grid(axis="y", color=_COLOURS["rule"])
    if len(series) > 1:
        axes.legend(loc="lower right", frameon=False, fontsize=12, labelcolor=_COLOURS["soft"])
    return _inline(axes, f"{y_label} against {x_label}")


def _axes(height: int, *, left: int, right: int, bottom: int, top: int = 8) -> Axes:
    box = left / _WIDTH, bottom / height, 1 - (left + right) / _WIDTH, 1 - (bottom + top) / height
    axes = figure_of(_WIDTH, height).add_axes(box, frame_on=False, axisbelow=True)
    axes.tick_params(length=0, pad=6, labelsize=12, labelcolor=_COLOURS["soft"])
    axes.xaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_major_formatter("{x:g}")
    return axes


def _inline(axes: Axes, title: str) -> Markup:
    figure = axes.get_figure(root=True)
    assert figure is not None
    svg = svg_of(figure)
    etree.strip_elements(svg, "{*}metadata")
    for part in svg.iter("{*}g"):
        part.attrib.pop("id", None)  # Every figure numbers its parts from 1.
    del svg.attrib["width"], svg.attrib["height"]
    svg.attrib.update({"role": "img", "aria-label": title})
    text = etree.tostring(svg, encoding="unicode")
    for name, colour in _COLOURS.items():
        text = text.replace(f": {colour}", f": var(--{name})")
    return Markup(text)
