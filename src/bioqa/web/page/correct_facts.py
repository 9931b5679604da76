"""The dialogs in which the owner corrects or removes one of a person's career facts."""

from bioqa.errors import NotFoundError
from bioqa.web.corrections.facts import FIELDS, correct_fact, fields_of
from bioqa.web.links import fingerprint
from bioqa.web.page.rebuilding import rebuild_after
from bioqa.web.page.wiring import Call, Changes, Wiring
from bioqa.web.render import render

RELATIONS = {"studied_at": "Studied at", "worked_at": "Worked at", "advised_by": "Advised by"}


def wire_fact_correcting(wiring: Wiring) -> None:
    def correct_facts(call: Call) -> Changes:
        call.require_owner()
        qa = wiring.indexer.qa
        person = qa.person(call.get("person", str))
        facts = {fingerprint(fact.model_dump_json()): fact for fact in qa.facts(person.id)}
        if "fact" not in call.data:
            return wiring.effects(dialog=render("choose_fact", person=person, facts=facts, relations=RELATIONS))
        key = call.get("fact", int)
        if key not in facts:
            raise NotFoundError("That fact has just changed. Close this and choose it again.")
        if call.get("remove", bool, False):
            correct_fact(qa, facts[key], None)
            return rebuild_after(wiring, call, "The fact is removed. The Manage tab can undo this.")
        if "value" not in call.data:
            form = render("correct_fact", fact=facts[key], key=key, fields=fields_of(facts[key]), relations=RELATIONS)
            return wiring.effects(dialog=form)
        correct_fact(qa, facts[key], {name: call.get(name, str, "").strip() for name in FIELDS})
        return rebuild_after(wiring, call, "The fact is corrected. The Manage tab can undo this.")

    wiring.on(["correct_facts"], correct_facts)
