"""The People tab: a directory, and one profile at a time."""

import gradio as gr

from bioqa.errors import NotFoundError
from bioqa.schema import Person
from bioqa.web.api import MAX_NAME_CHARS
from bioqa.web.page.paging import Paging
from bioqa.web.page.source import headings_of
from bioqa.web.page.wiring import Call, Changes, Wiring, search_box, view
from bioqa.web.render import render

PEOPLE_A_PAGE = 24
SIMILAR = 4
MAX_SHOWN = 200_000  # Characters of one document on a profile: more than any bio, and still quick in a browser.


class PeopleTab:
    def __init__(self, wiring: Wiring, tabs: gr.Tabs) -> None:
        self._wiring = wiring
        self._keeper = wiring.keeper
        self._tabs = tabs
        self._search = search_box("people-search", "Search the directory", "Search by name, role or affiliation")
        self._body = view("people-body")
        reads, parts = [self._search], [self._body]
        wiring.on(["refresh"], self.draw, reads=reads, changes=parts)
        wiring.on([self._search.change], self.search, reads=reads, changes=parts)
        wiring.on(["people_page"], self.turn_page, reads=reads, changes=parts)
        wiring.on(["profile"], self.open_profile, reads=reads, changes=[*parts, tabs])

    def draw(self, call: Call) -> Changes:
        if not call.visit.profile:
            return {self._body: self._directory(call)}
        qa, visit = self._keeper.qa, call.visit
        try:
            person = qa.person(
                qa.document(visit.profile_document).person_id if visit.profile_document else visit.profile
            )
            html = self._profile(person, owner=call.is_owner)
        except NotFoundError:
            return {self._body: self._directory(call, missing=True)}
        moved = self._wiring.effects(profile=person.id) if person.id != visit.profile else {}
        visit.profile = person.id
        return {self._body: html, **moved}

    def search(self, call: Call) -> Changes:
        call.visit.people_page = 0
        return self.draw(call)

    def turn_page(self, call: Call) -> Changes:
        call.visit.profile, call.visit.people_page = "", call.get("page", int)
        return self.draw(call) | self._wiring.effects(show="#app", focus="#people-body .cards")

    def open_profile(self, call: Call) -> Changes:
        """With no person, back to the directory as it was left."""
        person_id = call.get("person", str, "")
        call.visit.profile, call.visit.profile_document = person_id, ""
        effects = self._wiring.effects(
            source="",
            show="#app",
            focus="#people-body h2" if person_id else "#people-body .cards",
        )
        return {**self.draw(call), self._tabs: gr.Tabs(selected="people"), **effects}

    def _directory(self, call: Call, *, missing: bool = False) -> str:
        qa, query = self._keeper.qa, (call.values[self._search] or "").strip()[:MAX_NAME_CHARS]
        paging = Paging(call.visit.people_page, PEOPLE_A_PAGE, qa.count_people(query))
        people = qa.people(query, limit=paging.size, offset=paging.start)
        return render("directory", people=people, paging=paging, query=query, missing=missing)

    def _profile(self, person: Person, *, owner: bool) -> str:
        qa = self._keeper.qa
        return render(
            "profile",
            person=person,
            documents=qa.documents(person.id),
            headings=headings_of(qa, person.id),
            similar=qa.similar(person.id, top=SIMILAR),
            max_shown=MAX_SHOWN,
            owner=owner,
        )
