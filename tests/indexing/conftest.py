import json
import subprocess
import sys

import pytest

from bioqa import BioQA, Settings

BIOS = {
    "ada.md": "# Ada Quillfeather\n\nAda Quillfeather is a glaciologist at Bergen University. She keeps axolotls.\n",
    "ben.txt": "Ben Marlowick\n\nBen Marlowick is a luthier in Cremona. He restores theorbos.\n",
}


class Site:
    """A corpus and its index, as their owner handles them."""

    def __init__(self, home):
        self.home, self.corpus, self.index = home, home / "corpus", home / "index"
        self.corpus.mkdir(parents=True)
        self.qa = self.open()

    def open(self, corpus=None, **settings):
        return BioQA(corpus or self.corpus, self.index, settings=Settings(**settings))

    def write(self, name, text):
        path = self.corpus / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def write_records(self, name, records):
        self.write(name, "".join(json.dumps(record) + "\n" for record in records))

    def names(self):
        return [person.name for person in self.qa.people()]

    def text(self, document_id):
        return self.qa.document(document_id).text

    def traces(self, *words):
        """Those of the words that any byte of the index's folder still holds, in any case."""
        # In another process, since closing a file would drop the locks that this one's connections have on it.
        script = "import pathlib, sys; [sys.stdout.buffer.write(p.read_bytes()) for p in pathlib.Path().iterdir()]"
        held = subprocess.run([sys.executable, "-Sc", script], cwd=self.index, capture_output=True, check=True).stdout
        return [word for word in words if word.lower().encode() in held.lower()]

    def start(self, prelude="", *arguments):
        """`bioqa index --json` in a process of its own, which first runs some Python."""
        script = f"import sys\n{prelude}\nfrom bioqa.cli.main import main\nsys.exit(main())"
        command = [sys.executable, "-c", script, "index", self.corpus, "--index", self.index, "--json", *arguments]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(command, encoding="utf-8", **pipes)


@pytest.fixture
def empty_site(tmp_path):
    return Site(tmp_path / "données 资料 #1 100%")


@pytest.fixture
def site(empty_site):
    """Two bios, indexed, under a path that is awkward both as bytes and as a URI."""
    for name, text in BIOS.items():
        empty_site.write(name, text)
    empty_site.qa.sync()
    return empty_site


@pytest.fixture
def staff():
    def records(count, topic="kilns"):
        letters = "bcdfgklmnprstvz"
        names = [f"Ola {a.upper()}a{b}ensen" for a in letters for b in letters][:count]
        return [
            {"id": f"s{n}", "name": name, "bio": f"{name} has studied {topic} at site {n} since {1900 + n}."}
            for n, name in enumerate(names)
        ]

    return records
