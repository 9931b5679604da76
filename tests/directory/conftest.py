import json

import pytest


def person(name, department, bio, school, employer, **more):
    education = [{"institution": school, "degree": "PhD", "start": 2008, "end": 2012}]
    work = [{"company": employer, "position": "Lecturer", "start": 2013, "end": "present"}]
    fields = {"name": name, "department": department, "bio": bio, "education": education, "work": work}
    return {"id": name.split()[0].lower(), "office": f"Room {len(bio)}{name[0]}", **fields, **more}


STAFF = [
    person(
        "Ada Wexford",
        "Earth Sciences",
        "Her research interests are glacier dynamics and remote sensing.",
        "Massachusetts Institute of Technology",
        "University of Oslo",
    ),
    person(
        "Benedikt Aarnio Jr.",
        "Earth Sciences",
        "He works on satellite remote sensing of volcanoes.",
        "MIT",
        "University of Bologna",
        advisor="Ada Wexford",
    ),
    person("Cleo Glacier", "Law", "She specialises in tax treaties.", "University of Oslo", "University of Oslo"),
    person("Dorit Maalouf", "Law", "She keeps honeybees and studies their hives.", "MIT", "University of Bologna"),
]


@pytest.fixture(scope="package")
def qa(make_qa):
    return make_qa({"staff.jsonl": "\n".join(map(json.dumps, STAFF))})
