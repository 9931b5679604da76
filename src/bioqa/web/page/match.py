"""The Match tab: people ranked for a pasted text."""

import re

import gradio as gr

from bioqa.errors import NotFoundError
from bioqa.schema import PersonRef
from bioqa.web.desk import Desk
from bioqa.web.exports import matches_csv
from bioqa.web.page.wiring import Call, Changes, Wiring, csv_download, view
from bioqa.web.render import count, render

TOP_CHOICES = (5, 10, 25, 50, 100)


def split_names(text: str) -> list[str]:
    """Commas part names only where no semicolon does, so that "Family, Given;" can be written."""
    return [name.strip() for name in re.split(r"[;\n]" if ";" in text else r"[,\n]", text) if name.strip()]


class MatchTab:
    def __init__(self, wiring: Wiring, desk: Desk) -> None:
        self._wiring = wiring
        self._desk = desk
        with gr.Column(elem_id="match-form"):
            self._text = gr.Textbox(
                label="Text to match",
                placeholder="Paste an abstract, a grant call, a job description or a student's interests",
                lines=6,
                max_lines=14,
            )
            with gr.Row():
                self._exclude = gr.Textbox(
                    label="Leave out", placeholder="Names, separated by commas", max_lines=1, scale=4, min_width=180
                )
                self._top = gr.Dropdown(
                    TOP_CHOICES, value=10, label="Show", filterable=False, elem_id="top", min_width=90
                )
            find = gr.Button("Find people", variant="primary", elem_id="find")
        self._results = view("matches")
        reads, parts = [self._text, self._exclude, self._top], [self._results]
        triggers = [find.click, self._text.submit, self._exclude.submit]
        gr.on(triggers, None, js="() => bioqa.busy('#find', true)", api_visibility="private")
        wiring.on(triggers, self.find, reads=reads, changes=parts, afterwards="bioqa.busy('#find', false)")
        wiring.on(["leave_out"], self.leave_out, reads=reads, changes=parts)
        wiring.on(["export_matches"], self.export)

    def find(self, call: Call) -> Changes:
        visit = call.visit
        exclude = split_names(call.values[self._exclude] or "") + [person.id for person in visit.left_out]
        visit.matches = self._desk.match(call.values[self._text] or "", top=call.values[self._top], exclude=exclude)
        found = count(len(visit.matches.people), "person", "people")
        return {
            self._results: render("matches", matches=visit.matches, left_out=visit.left_out),
            **self._wiring.effects(show="#matches", announce=visit.matches.note or f"{found} ranked."),
        }

    def leave_out(self, call: Call) -> Changes:
        """Leave one of the results out, or take them back in."""
        chosen = PersonRef(id=call.get("person", str), name=call.get("name", str))
        others = [person for person in call.visit.left_out if person.id != chosen.id]
        call.visit.left_out = others if call.get("undo", bool, False) else [*others, chosen]
        return self.find(call)

    def export(self, call: Call) -> Changes:
        if call.visit.matches is None:
            raise NotFoundError("These results are no longer kept. Find people again.")
        return self._wiring.effects(download=csv_download("matches.csv", matches_csv(call.visit.matches)))
