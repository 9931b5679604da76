"""Sign-ins as signed cookies, which any worker can check, and any server with the same BIOQA_SECRET_KEY."""

import hmac
import re
import secrets
import time
from pathlib import Path

from pydantic import SecretStr

from bioqa.web.marks import Marks

SESSION_SECONDS = 12 * 3600  # A working day, so that a forgotten browser does not stay signed in.
_TOKEN = re.compile(r"(?P<claim>(?P<expires>[0-9]{1,12})\.[0-9a-f]{32})\.(?P<signature>[0-9a-f]{64})")


class Sessions:
    """A token is signed over the login that it came from, so changing a password ends its sign-ins."""

    def __init__(self, key: SecretStr, folder: Path) -> None:
        self._key = key.get_secret_value().encode(errors="replace")
        self._ended = Marks(folder / "sign-outs", SESSION_SECONDS)
        self.name = self._sign("name")[:12]
        """The same for all servers that accept each other's tokens."""

    def begin(self, login: SecretStr) -> str:
        claim = f"{int(time.time()) + SESSION_SECONDS}.{secrets.token_hex(16)}"
        return f"{claim}.{self._sign(claim, login)}"

    def is_open(self, token: str, login: SecretStr) -> bool:
        parts = _TOKEN.fullmatch(token)
        if not parts or not hmac.compare_digest(parts["signature"], self._sign(parts["claim"], login)):
            return False
        return time.time() < int(parts["expires"]) and not self._ended.has(token)

    def end(self, token: str) -> None:
        self._ended.add(token)

    def _sign(self, claim: str, login: SecretStr | None = None) -> str:
        message = f"{claim} {login.get_secret_value() if login else ''}"
        return hmac.new(self._key, message.encode(errors="replace"), "sha256").hexdigest()
