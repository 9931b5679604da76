"""Takes the port, then runs the app on it."""

import asyncio
import errno
import signal
import socket
from types import FrameType

import uvicorn

from bioqa.errors import BioQAError
from bioqa.schema import Progress
from bioqa.settings import Settings
from bioqa.web.connections import ImpatientProtocol
from bioqa.web.indexer import BackgroundIndexer
from bioqa.web.limits import Workload

GRACE_SECONDS = 3  # How long requests in hand may go on after a stop signal, before they are refused.


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BioQAError(f"Port {port} is in use. Stop what is using it, or choose another with --port.") from None
        raise BioQAError(f"Cannot listen on {host}, port {port}: {error.strerror or error}.") from None
    # asyncio sets this only on sockets that it made, and without it each reply waits for a delayed acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Server(uvicorn.Server):
    """Serves until it is told to stop, or until the index or the models fail to come up."""

    def __init__(self, settings: Settings, say: Progress) -> None:
        if not settings.corpus.exists():
            raise BioQAError(f"There is no corpus at {settings.corpus}. `bioqa init .` writes a sample one.")
        self._listener = listen(settings.host, settings.port)
        try:
            from bioqa.web.app import create_app, sub_path  # Gradio takes seconds; a taken port is told first.

            port = self._listener.getsockname()[1]
            self.indexer = BackgroundIndexer(settings.model_copy(update={"port": port}), say)
            self._workload = Workload(settings)
            app = create_app(self.indexer, self._workload, say)
        except BaseException:
            self._listener.close()
            raise
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        self.url = f"http://{host}:{port}{sub_path(settings.root_path)}/"
        super().__init__(
            uvicorn.Config(
                app,
                http=ImpatientProtocol,
                ws="none",
                log_level="warning",
                access_log=False,
                server_header=False,
                timeout_graceful_shutdown=2 * GRACE_SECONDS,
            )
        )

    def serve_until_stopped(self) -> None:
        with self._listener:
            self.run([self._listener])
        if self.indexer.fatal:
            raise self.indexer.fatal

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Unlike uvicorn's, this does not raise the signal again afterwards: a requested stop is a success."""
        if self.should_exit:
            signal.signal(sig, signal.SIG_DFL)
            signal.raise_signal(sig)
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.indexer.begin_stopping()
        asyncio.get_running_loop().call_later(GRACE_SECONDS, self._workload.stop_all)
        await super().shutdown(sockets)

    async def on_tick(self, counter: int) -> bool:
        return self.indexer.fatal is not None or await super().on_tick(counter)
