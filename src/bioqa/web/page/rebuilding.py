"""What follows each of the owner's changes to the corpus."""

from bioqa.web.page.wiring import Call, Changes, Wiring


def rebuild_after(wiring: Wiring, call: Call, notice: str, dialog: str = "") -> Changes:
    if wiring.indexer.activity.ready:  # Otherwise the watcher takes the change up.
        wiring.indexer.rebuild_in_background()
        call.visit.wants_report = True
    return wiring.effects(notice=notice, dialog=dialog, then=["status"])
