"""`python -m bioqa` is the `bioqa` command."""

import sys

from bioqa.cli.main import main

sys.exit(main())
