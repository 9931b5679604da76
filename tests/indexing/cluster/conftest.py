import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from bioqa import Settings
from bioqa.indexing.cluster.session import environment
from bioqa.models.cache import cache_folder


@pytest.fixture(scope="session")
def unused_address():
    def find():
        with socket.create_server(("127.0.0.1", 0)) as probe:
            return f"127.0.0.1:{probe.getsockname()[1]}"

    return find


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, unused_address):
    """A Ray on loopback whose workers can open neither the corpora nor the models. `notes` lists what they opened."""
    pytest.importorskip("ray", reason='It needs the ray extra: pip install ".[ray]"')
    home, address = Path(tempfile.mkdtemp(dir="/tmp")), unused_address()
    (notes := home / "notes").mkdir()
    variables = environment("local", home) | {
        "PYTHONPATH": str(Path(__file__).parent / "hooks"),
        "RAY_USAGE_STATS_REPORT_URL": "",  # Or `ray start` reports that its reports are off.
        "TEST_NOTES": str(notes),
        "TEST_OUT_OF_REACH": os.pathsep.join(map(str, [tmp_path_factory.getbasetemp(), cache_folder(Settings())])),
    }
    options = f"""--head --block --port={address.partition(":")[2]} --temp-dir={home} --num-cpus=2 --num-gpus=0
        --include-dashboard=false --object-store-memory=300000000 --min-worker-port=0 --max-worker-port=0"""
    command = [sys.executable, "-u", "-m", "ray.scripts.scripts", "start", *options.split()]
    with (
        subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as head,
        pytest.MonkeyPatch.context() as patch,
    ):
        try:
            assert any("Ray runtime started" in line for line in head.stdout)
            for name in ("RAY_AUTH_MODE", "RAY_AUTH_TOKEN"):
                patch.setenv(name, variables[name])
            yield SimpleNamespace(address=address, notes=notes)
        finally:
            for process in [*psutil.Process(head.pid).children(recursive=True), head]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
    shutil.rmtree(home, ignore_errors=True)
