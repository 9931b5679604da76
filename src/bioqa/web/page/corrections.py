"""The list of every correction in the Manage tab, from which each can be undone."""

from dataclasses import dataclass

import gradio as gr

from bioqa.errors import BioQAError
from bioqa.schema import PersonRef
from bioqa.web.corrections.listing import Correction, find_correction, list_corrections, undo
from bioqa.web.corrections.references import stated_name, target, whom
from bioqa.web.page.paging import Paging
from bioqa.web.page.rebuilding import rebuild_after
from bioqa.web.page.wiring import Call, Changes, Wiring, view
from bioqa.web.render import render

CORRECTIONS_A_PAGE = 5  # Few, so that the files below stay in sight.


@dataclass(frozen=True)
class CorrectionRow:
    correction: Correction
    people: list[PersonRef]
    """Whose its documents are now."""

    @property
    def targets(self) -> list[tuple[str, str]]:
        """Each thing that it refers to, with the name that this gave."""
        return [(target(one), stated_name(one)) for one in self.correction.references]

    @property
    def is_overtaken(self) -> bool:
        """Its documents are in the index, but not as it says."""
        section, _, value = self.correction.main
        if section == "merge":
            return len(self.people) > 1
        return section == "names" and any(person.name != " ".join(value.split()) for person in self.people)


class CorrectionsList:
    def __init__(self, wiring: Wiring, tab: gr.Tab) -> None:
        self._wiring = wiring
        self._indexer = wiring.indexer
        self._list = view("corrections")
        wiring.on([tab.select, "refresh_owner", "corrections_page"], self.draw, changes=[self._list])
        wiring.on(["undo"], self.undo)

    def draw(self, call: Call) -> Changes:
        call.require_owner()
        if not self._indexer.activity.ready:
            return {}
        try:
            corrections, unreadable = list_corrections(self._indexer.qa), ""
        except BioQAError as error:
            corrections, unreadable = [], str(error)
        call.visit.corrections_page = call.get("page", int, call.visit.corrections_page)
        paging = Paging(call.visit.corrections_page, CORRECTIONS_A_PAGE, len(corrections))
        rows = [self._row(correction) for correction in paging.of(corrections)]
        moved = self._wiring.effects(focus="#corrections ul") if "page" in call.data else {}
        return {self._list: render("corrections", rows=rows, paging=paging, unreadable=unreadable), **moved}

    def undo(self, call: Call) -> Changes:
        call.require_owner()
        correction = find_correction(self._indexer.qa, call.get("key", int))
        if not call.get("confirmed", bool, False):
            return self._wiring.effects(dialog=render("confirm_undo", row=self._row(correction)))
        undo(self._indexer.qa, correction)
        return rebuild_after(self._wiring, call, "The correction is undone.")

    def _row(self, correction: Correction) -> CorrectionRow:
        people = {one.id: one for reference in correction.references for one in whom(self._indexer.qa, reference)}
        return CorrectionRow(correction, list(people.values()))
