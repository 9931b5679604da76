"""The dialogs in which the owner corrects a name, or sees what a merge would give and makes it."""

from bioqa.errors import NotFoundError
from bioqa.schema import Person
from bioqa.web.corrections import people
from bioqa.web.page.rebuilding import rebuild_after
from bioqa.web.page.wiring import Call, Changes, Wiring
from bioqa.web.render import render

CANDIDATES_SHOWN = 5  # More than fit in a dialog are better told apart by typing more of the name.


def wire_correcting(wiring: Wiring) -> None:
    def rename(call: Call) -> Changes:
        call.require_owner()
        qa = wiring.indexer.qa
        person = qa.person(call.get("person", str))
        if "name" not in call.data:
            return wiring.effects(dialog=render("rename", person=person))
        name, apart = " ".join(call.get("name", str).split()), call.get("apart", bool, False)
        if name == person.name:
            return wiring.effects(dialog="")
        if not apart and (others := people.namesakes(qa, person, name)):
            return preview(person, others, name)
        people.rename(qa, person, name, apart=apart)
        return done(call, person, f"The name is now {name}.")

    def merge(call: Call) -> Changes:
        call.require_owner()
        qa = wiring.indexer.qa
        person = qa.person(call.get("person", str))
        if "into" in call.data:
            into = qa.person(call.get("into", str))
            people.merge(qa, person, into)
            return done(call, person, f"Merged into {into.name}. The Manage tab can undo this.")
        if "name" not in call.data:
            return wiring.effects(dialog=render("merge", person=person))
        name = call.get("name", str)
        others = people.namesakes(qa, person, name) or [one for one in qa.people(name) if one.id != person.id]
        if not others:
            raise NotFoundError("Nobody else has that name.")
        return preview(person, others)

    def preview(person: Person, others: list[Person], name: str = "") -> Changes:
        shown = others[:CANDIDATES_SHOWN]
        html = render("merge_preview", person=person, others=shown, more=len(others) - len(shown), name=name)
        return wiring.effects(dialog=html)

    def done(call: Call, person: Person, notice: str) -> Changes:
        if call.visit.address.person:
            call.visit.profile_document = wiring.indexer.qa.documents(person.id)[0].id
        return rebuild_after(wiring, call, notice)

    wiring.on(["rename"], rename)
    wiring.on(["merge"], merge)
