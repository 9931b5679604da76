import subprocess
import sys

import psutil

START_AND_WAIT = """
import time
from bioqa.models.child import _start
child = _start()
print(child.pid, flush=True)
time.sleep(600)
"""


def test_the_converter_ends_with_a_parent_that_is_killed():
    command = [sys.executable, "-c", START_AND_WAIT]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as parent:
        assert psutil.Process(int(parent.stdout.readline())).ppid() == parent.pid
        parent.kill()
        assert parent.communicate(timeout=60)[1] == b""  # The child holds this pipe open for as long as it lives.
