import json

import pytest

BIOS = {
    "ingrid.md": """# Ingrid (Inka) Sørvik

I am a professor of glaciology at the University of Tromsø. My research focuses on how meltwater moves under glaciers.
I received my PhD from ETH Zurich in 2009, advised by Prof. Casimir Oduya. I earned a BSc in physics from Uppsala
University in 2003. In my spare time I keep bees.
I have reviewed for Polar Letters, Cryosphere Today and IGS.

## Projects

### Firnflow

Firnflow simulates meltwater in snow. It is up to 3.5 times faster than the previous solver on alpine grids.

### Crevasse Atlas

An open map of crevasses, drawn from satellite radar.

## Awards

- Nansen Medal for Polar Science, 2015
- Teacher of the Year, 2020
""",
    "will.txt": """Will Thackeray

Will Thackeray is a software engineer at Lanternworks. He previously interned at Mozilla. He writes Rust and C++.
He studied at Uppsala University. He collaborates with a group at Leiden University.
""",
    "mei.md": """# Mei-ling Qiao (乔美玲)

Mei-ling Qiao is a PhD student at Leiden University, supervised by Ingrid Sørvik. She studies reinforcement learning
for wind farms. Before that she worked at Uppsala University as a laboratory technician.
""",
    "namesakes.jsonl": "\n".join(
        json.dumps(record)
        for record in (
            {"id": "r1", "name": "Robert Vance", "bio": "Robert Vance is a surgeon in Lisbon. He was born in Porto."},
            {"id": "r2", "name": "Robert Vance", "bio": "Robert Vance is a cellist in Oslo. He was born in Bergen."},
        )
    ),
}


@pytest.fixture(scope="session")
def qa(make_qa):
    return make_qa(BIOS)


@pytest.fixture
def names():
    return lambda answer: sorted(person.name for person in answer.people)
