"""Closes a connection whose request never arrives in full. uvicorn times only the pause between two requests."""

import asyncio

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

# A request has this long to arrive, and may never stall for longer.
PATIENCE_SECONDS = 30.0
# Each so many bytes earn it another second, so that a large upload on a slow line gets through and a trickle does not.
_BYTES_A_SECOND = 2000


class ImpatientProtocol(H11Protocol):
    _timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._time_the_request()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._time_the_request(earned=len(data) / _BYTES_A_SECOND)

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._time_the_request()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._time_the_request()

    def _time_the_request(self, earned: float = 0) -> None:
        deadline = self.loop.time() + PATIENCE_SECONDS
        if self._timer:
            deadline = min(deadline, self._timer.when() + earned)
            self._timer.cancel()
        is_awaited = self.conn.their_state in (h11.IDLE, h11.SEND_BODY) and not self.transport.is_closing()
        self._timer = self.loop.call_at(deadline, self.transport.close) if is_awaited else None
