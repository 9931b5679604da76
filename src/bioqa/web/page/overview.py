"""The Overview tab: the whole group in plots."""

from bioqa.directory import Facet, Search
from bioqa.web.page.wiring import Call, Changes, Wiring, view
from bioqa.web.plots import facet_plot
from bioqa.web.render import render

# In this order, and then the records' own fields.
HEADINGS = {
    "topic": "What they work on",
    "studied_at": "Where they studied",
    "worked_at": "Where they have worked",
    "worked_as": "What they have worked as",
    "place": "Places of study and work",
    "degree": "Degrees",
}


class OverviewTab:
    def __init__(self, wiring: Wiring) -> None:
        self._indexer = wiring.indexer
        self.body = view("overview")
        wiring.on(["refresh"], self.refresh, changes=[self.body])

    def draw(self) -> str:
        everyone = self._indexer.qa.browse(Search(), slice(0))
        plots = [
            (HEADINGS.get(facet.key, facet.label), facet, facet_plot(facet))
            for facet in sorted(everyone.facets, key=_place)
        ]
        has_topics = any(facet.key == "topic" for facet in everyone.facets)
        return render("overview", total=everyone.total, plots=plots, has_topics=has_topics)

    def refresh(self, call: Call) -> Changes:
        return {self.body: self.draw()} if call.visit.address.tab == "overview" else {}


def _place(facet: Facet) -> int:
    return list(HEADINGS).index(facet.key) if facet.key in HEADINGS else len(HEADINGS)
