"""The Manage tab: the files of the corpus, and the owner's changes to them."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import PurePosixPath

import gradio as gr
from pydantic import BaseModel

from bioqa.errors import InputError
from bioqa.ingest import SUPPORTED_SUFFIXES, scan, set_name
from bioqa.schema import PersonRef
from bioqa.web import corpus_files
from bioqa.web.page.paging import Paging
from bioqa.web.page.wiring import Call, Changes, Wiring, search_box, view
from bioqa.web.render import count, render
from bioqa.web.uploads import Uploads

FILES_A_PAGE = 20


class Upload(BaseModel):
    token: str
    name: str


@dataclass(frozen=True)
class FileRow:
    source: str
    owners: list[PersonRef]
    skipped: list[str]
    warnings: list[str]
    is_file: bool


class ManageTab:
    def __init__(self, wiring: Wiring, uploads: Uploads, tab: gr.Tab) -> None:
        self._wiring = wiring
        self._keeper = wiring.keeper
        self._settings = wiring.keeper.settings
        self._uploads = uploads
        self._accept = ",".join(sorted(SUPPORTED_SUFFIXES))
        view("dropzone", render("dropzone", accept=self._accept, max_mb=self._settings.max_file_mb))
        self._filter = search_box("files-filter", "Filter the files", "Filter by file name")
        self._files = view("files")
        reads, parts = [self._filter], [self._files]
        wiring.on([tab.select, "refresh_owner"], self.draw, reads=reads, changes=parts)
        wiring.on([self._filter.change, "files_page"], self.turn_page, reads=reads, changes=parts)
        wiring.on(["upload"], self.upload)
        wiring.on(["discard"], self.discard)
        wiring.on(["remove"], self.remove)
        wiring.on(["rename"], self.rename)

    def draw(self, call: Call) -> Changes:
        call.require_owner()
        if not self._keeper.activity.ready:
            return {}
        report, found = self._keeper.activity.report, scan(self._settings)
        skipped: dict[str, list[str]] = defaultdict(list)
        warnings: dict[str, list[str]] = defaultdict(list)
        for notes, by_file in ((report.skipped, skipped), (report.warnings, warnings)) if report else ():
            for note in notes:
                by_file[note.file].append(note.reason)
        wanted = (call.values[self._filter] or "").strip().casefold()
        sources = sorted(
            (
                name
                for name in {*(file.source for file in found.files), *skipped, *warnings}
                if wanted in name.casefold()
            ),
            key=lambda source: (source not in skipped, source not in warnings, source.casefold()),
        )
        paging = Paging(call.visit.files_page, FILES_A_PAGE, len(sources))
        rows = [
            FileRow(source, self._keeper.qa.owners(source), skipped[source], warnings[source], self._is_file(source))
            for source in paging.of(sources)
        ]
        return {self._files: render("files", rows=rows, paging=paging, filtered=bool(wanted), accept=self._accept)}

    def turn_page(self, call: Call) -> Changes:
        call.visit.files_page = call.get("page", int, 0)
        moved = self._wiring.effects(show="#files-filter", focus="#files .files") if "page" in call.data else {}
        return self.draw(call) | moved

    def upload(self, call: Call) -> Changes:
        """New files go straight in. One whose name is taken waits for the owner's word."""
        call.require_owner()
        replaces, confirmed = call.get("replaces", str, ""), call.get("confirmed", bool, False)
        saved, waiting, refused = 0, [], call.get("refused", list[str], [])
        for upload in call.get("files", list[Upload]):
            source = replaces or upload.name
            try:
                if _suffix(source) != _suffix(upload.name):
                    raise InputError("file", f"It is another kind of file than {source}. Add it, then remove that one.")
                path, held = corpus_files.destination(self._settings, source), self._uploads.path(upload.token)
                if corpus_files.is_taken(path) and not confirmed:
                    waiting.append({"token": upload.token, "name": source})
                    continue
                corpus_files.put(held, path)
                saved += 1
            except (InputError, OSError) as error:
                refused.append(f"{upload.name}: {error}")
            self._uploads.discard(upload.token)
        dialog = render("confirm_upload", waiting=waiting, refused=refused) if waiting or refused else ""
        if saved:
            return self._rebuild(call, f"Saved {count(saved, 'file')}.", dialog)
        return self._wiring.effects(dialog=dialog)

    def discard(self, call: Call) -> Changes:
        call.require_owner()
        for upload in call.get("files", list[Upload]):
            self._uploads.discard(upload.token)
        return {}

    def remove(self, call: Call) -> Changes:
        call.require_owner()
        source = call.get("source", str)
        if not self._is_listed(source):
            raise InputError("source", f"The corpus has no bio called {source}.")
        if not call.get("confirmed", bool, False):
            owners = self._keeper.qa.owners(source)
            return self._wiring.effects(dialog=render("confirm_remove", source=source, owners=owners))
        corpus_files.remove(self._settings, source)
        return self._rebuild(call, f"Removed {source}.")

    def rename(self, call: Call) -> Changes:
        call.require_owner()
        person = self._keeper.qa.person(call.get("person", str))
        if "name" not in call.data:
            return self._wiring.effects(dialog=render("rename", person=person))
        name = " ".join(call.get("name", str).split())
        documents = self._keeper.qa.documents(person.id)
        for document in documents:  # All of them, or those left under the old name would become a second person.
            set_name(self._settings, document.id, name)
        if call.visit.profile == person.id:
            call.visit.profile_document = documents[0].id
        return self._rebuild(call, f"The name is now {name}.")

    def _rebuild(self, call: Call, notice: str, dialog: str = "") -> Changes:
        if self._keeper.activity.ready:  # Otherwise the watcher takes the change up.
            self._keeper.rebuild_in_background()
            call.visit.wants_report = True
        return self._wiring.effects(notice=notice, dialog=dialog, then=["status"])

    def _is_file(self, source: str) -> bool:
        try:
            return corpus_files.is_taken(corpus_files.locate(self._settings, source))
        except InputError:
            return False

    def _is_listed(self, source: str) -> bool:
        found = scan(self._settings)
        return source in {*(file.source for file in found.files), *(note.file for note in found.skipped)}


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()
