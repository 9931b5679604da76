"""The owner gives a person a photo from their profile, or takes it away."""

from bioqa.errors import InputError
from bioqa.web.page.upload import Upload
from bioqa.web.page.wiring import Call, Changes, Wiring
from bioqa.web.photos import photos_of
from bioqa.web.uploads import Uploads


def wire_photo(wiring: Wiring, uploads: Uploads) -> None:
    def set_photo(call: Call) -> Changes:
        call.require_owner()
        person = wiring.indexer.qa.person(call.get("person", str))
        refused, files = call.get("refused", list[str], []), call.get("files", list[Upload])
        if not files:
            raise InputError("file", refused[0] if refused else "Choose a picture.")
        try:
            photos_of(wiring.indexer.qa).keep(person.id, uploads.path(files[0].token))
        finally:
            uploads.discard(files[0].token)
        return wiring.effects(notice="The photo is saved.", then=["refresh"])

    def remove_photo(call: Call) -> Changes:
        call.require_owner()
        photos_of(wiring.indexer.qa).discard(call.get("person", str))
        return wiring.effects(notice="The photo is removed.", then=["refresh"], focus="[data-arrive]")

    wiring.on(["set_photo"], set_photo)
    wiring.on(["remove_photo"], remove_photo)
