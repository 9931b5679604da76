"""`python app.py` is `bioqa serve`, with the same arguments."""

import sys

from bioqa.cli.main import main

if __name__ == "__main__":
    sys.exit(main(["serve", *sys.argv[1:]]))
