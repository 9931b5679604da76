"""The header, and the banners that say what the index is doing."""

from urllib.parse import urlsplit

import gradio as gr

from bioqa.errors import BioQAError
from bioqa.web.access import Access, is_loopback, is_told_causes, role_of
from bioqa.web.activity import has_changes
from bioqa.web.links import fingerprint
from bioqa.web.page.wiring import Action, Call, Changes, Wiring, view
from bioqa.web.problems import explain
from bioqa.web.render import render

POLL_SECONDS = 1  # Only while something is expected to change; a settled page sends nothing.


class Status:
    def __init__(self, wiring: Wiring, access: Access) -> None:
        self._wiring = wiring
        self._indexer = wiring.indexer
        self._access = access
        self._header = view("header", self._draw_header(None, None))
        self._banners = view("banners")
        self._timer = gr.Timer(POLL_SECONDS, active=False)
        self._parts = [self._header, self._banners, self._timer]
        wiring.on(["status", self._timer.tick], self.show, changes=self._parts)
        wiring.on(["rebuild"], self.rebuild, changes=self._parts)
        wiring.on(["dismiss"], self.dismiss, changes=self._parts)

    def show(self, call: Call) -> Changes:
        activity, index, unusable = self._indexer.activity, None, ""
        try:
            index = self._indexer.qa.status() if activity.ready else None
        except BioQAError as error:
            unusable = explain(error, to_owner=is_told_causes(call.request))
        banners = render(
            "banners",
            activity=activity,
            changed=activity.report is not None and has_changes(activity.report),
            empty=index is not None and not index.people,
            unusable=unusable,
            owner=call.is_owner,
            read_only=role_of(call.request) == "read-only owner",
            wants_report=call.visit.wants_report,
            corpus=self._indexer.settings.corpus,
            llm=self._language_model(),
        )
        expecting = index is None or not index.people or (call.is_owner and bool(activity.rebuilds or activity.failure))
        changes: Changes = {
            self._header: self._draw_header(call, index.people if index else None),
            self._banners: banners,
            self._timer: gr.Timer(active=expecting),
        }
        notes = (activity.report.skipped, activity.report.warnings) if activity.report else None
        if index and call.visit.seen != (seen := fingerprint(repr((index.version, notes)))):
            call.visit.seen = seen
            redraw: list[Action] = ["show_conversation", "refresh"]
            changes |= self._wiring.effects(then=[*redraw, "refresh_owner"] if call.is_owner else redraw)
        return changes

    def rebuild(self, call: Call) -> Changes:
        call.require_owner()
        self._indexer.rebuild_in_background(from_scratch=call.get("from_scratch", bool, False))
        call.visit.wants_report = True
        return self.show(call)

    def dismiss(self, call: Call) -> Changes:
        call.visit.wants_report = False
        return self.show(call)

    def _draw_header(self, call: Call | None, people: int | None) -> str:
        role = role_of(call.request) if call else None
        return render(
            "header",
            title=self._indexer.settings.title,
            people=people,
            can_rebuild=role == "owner" and self._indexer.activity.ready,
            can_sign_in=role == "visitor" and self._indexer.settings.owner_auth is not None,
            can_sign_out=call is not None and self._access.has_signed_in(call.request),
        )

    def _language_model(self) -> dict[str, object] | None:
        """Only the host is shown: the rest of the address may hold a key."""
        address = self._indexer.settings.llm_base_url
        if not address:
            return None
        try:
            host = urlsplit(address).hostname or ""
        except ValueError:
            host = ""
        return {"host": host or "another address", "local": is_loopback(host)}
