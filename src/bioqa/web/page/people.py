"""The People tab: a directory to search and filter, and one profile at a time."""

from bioqa.errors import NotFoundError
from bioqa.web.address import Address
from bioqa.web.exports import directory_csv
from bioqa.web.page.paging import Paging
from bioqa.web.page.wiring import Call, Changes, Wiring, csv_download, search_box, view
from bioqa.web.photos import Photos
from bioqa.web.profiles import profile_values
from bioqa.web.render import render

PEOPLE_A_PAGE = 24


class PeopleTab:
    def __init__(self, wiring: Wiring) -> None:
        self._wiring = wiring
        self._indexer = wiring.indexer
        self.search = search_box("people-search", "Search the directory", "Search by name or topic")
        self.body = view("people-body")
        wiring.on(["refresh"], self.refresh, changes=[self.body])
        wiring.on(["export_people"], self.export)

    def draw(self, call: Call) -> str:
        if not call.visit.profile:
            return self._directory(call.visit.address)
        qa, visit = self._indexer.qa, call.visit
        try:
            profile = qa.profile(
                qa.document(visit.profile_document).person_id if visit.profile_document else visit.profile
            )
        except NotFoundError:
            return self._directory(Address("people"), missing=True)
        visit.profile = profile.person.id
        return render("profile", **profile_values(qa, profile), in_page=True, owner=call.is_owner)

    def refresh(self, call: Call) -> Changes:
        """The bios have changed, and with them perhaps the id of the person who is shown."""
        if call.visit.address.tab != "people":
            return {}
        before, html = call.visit.profile, self.draw(call)
        moved = self._wiring.effects(profile=call.visit.profile) if call.visit.profile != before else {}
        return {self.body: html, **moved}

    def export(self, call: Call) -> Changes:
        listing = self._indexer.qa.browse(Address.parse(call.get("address", str)).search)
        return self._wiring.effects(download=csv_download("directory.csv", directory_csv(listing.entries)))

    def _directory(self, address: Address, *, missing: bool = False) -> str:
        start = address.page * PEOPLE_A_PAGE
        listing = self._indexer.qa.browse(address.search, slice(start, start + PEOPLE_A_PAGE))
        paging = Paging(address.page, PEOPLE_A_PAGE, listing.total)
        if paging.number != address.page:
            return self._directory(address.at_page(paging.number))
        photos = Photos(self._indexer.settings.corpus)
        return render("directory", listing=listing, paging=paging, address=address, photos=photos, missing=missing)
