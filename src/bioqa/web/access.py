"""Who is asking: a stranger, a visitor or the owner, and whether the request comes from our own page."""

import base64
import ipaddress
import secrets
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from pydantic import SecretStr
from starlette.requests import HTTPConnection

from bioqa.errors import BioQAError
from bioqa.settings import Settings
from bioqa.web.marks import Marks
from bioqa.web.sessions import Sessions

# The owner of a server that has no corpus is told all that an owner is told, and may do what a visitor may.
Role = Literal["stranger", "visitor", "owner", "read-only owner"]

ROLE_KEY = "bioqa.role"
SLOWED_KEY = "bioqa.slowed"
WRONG_LOGINS, WRONG_LOGIN_SECONDS = 10, 60  # From one address: room for typing mistakes, and none for guessing.
PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")


class NotOwnerError(BioQAError):
    def __init__(self) -> None:
        super().__init__(
            "Only the owner may do this. From another machine or through a proxy, "
            "it needs the login set in BIOQA_OWNER_AUTH."
        )


class ReadOnlyError(BioQAError):
    def __init__(self) -> None:
        super().__init__("This server is read-only, since it has no corpus folder. Use a server that has the bios.")


def role_of(connection: HTTPConnection) -> Role:
    """As the guard found it when the request came in."""
    role: Role = connection.scope.get(ROLE_KEY, "stranger")
    return role


def is_told_causes(connection: HTTPConnection) -> bool:
    return role_of(connection) in ("owner", "read-only owner")


def require_owner(connection: HTTPConnection) -> None:
    if role_of(connection) == "read-only owner":
        raise ReadOnlyError
    if role_of(connection) != "owner":
        raise NotOwnerError


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def is_cross_site(connection: HTTPConnection) -> bool:
    """Whether a browser sent this for another site's page. Programs send neither header."""
    headers = connection.headers
    if "sec-fetch-site" in headers:
        return headers["sec-fetch-site"] not in ("same-origin", "none")
    if "origin" not in headers:
        return False
    ours = {headers.get("host"), headers.get("x-forwarded-host", "").split(",")[0].strip()} - {""}
    return headers["origin"].partition("://")[2] not in ours


def _address(connection: HTTPConnection) -> str:
    """As uvicorn gives it: from X-Forwarded-For, behind a proxy that it trusts. One IPv6 subscriber has a whole /64."""
    host = connection.client.host if connection.client else ""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


class Access:
    """The logins in the settings, and the browsers that have signed in with them."""

    def __init__(self, settings: Settings, folder: Path, key: SecretStr, *, read_only: bool = False) -> None:
        """All workers of a server are given the same `folder` and `key`."""
        self._settings = settings
        self._owner: Role = "read-only owner" if read_only else "owner"
        self._sessions = Sessions(key, folder)
        self._wrong_logins = Marks(folder / "wrong-logins", WRONG_LOGIN_SECONDS)
        # Cookies ignore ports, and two sites may share a host.
        self.cookie = f"bioqa-{self._sessions.name if settings.secret_key else settings.port}"

    def role(self, connection: HTTPConnection) -> Role:
        roles = {self._basic_role(connection), self._session_role(connection)}
        if "owner" in roles:
            return self._owner
        if self._settings.auth and "visitor" not in roles:
            return "stranger"
        return self._owner if not self._settings.owner_auth and self._is_at_the_machine(connection) else "visitor"

    def has_signed_in(self, connection: HTTPConnection) -> bool:
        return self._session_role(connection) != "stranger"

    def is_slowed(self, connection: HTTPConnection) -> bool:
        """Whether this client has guessed too often. Even its right login fails then, or it could go on guessing."""
        return self._wrong_logins.has(_address(connection), WRONG_LOGINS)

    def sign_in(self, connection: HTTPConnection, user: str, password: str) -> str | None:
        """The token of a new session, or None for a wrong login."""
        role = self._login_role(connection, f"{user}:{password}".encode(errors="replace"))
        return None if role == "stranger" else self._sessions.begin(self._logins()[role])

    def sign_out(self, connection: HTTPConnection) -> None:
        if self.has_signed_in(connection):
            self._sessions.end(connection.cookies[self.cookie])

    def _logins(self) -> dict[Role, SecretStr]:
        logins: dict[Role, SecretStr | None] = {"owner": self._settings.owner_auth, "visitor": self._settings.auth}
        return {role: login for role, login in logins.items() if login}

    def _login_role(self, connection: HTTPConnection, given: bytes) -> Role:
        if self.is_slowed(connection):
            return "stranger"
        for role, login in self._logins().items():
            if secrets.compare_digest(given, login.get_secret_value().encode()):
                return role
        self._wrong_logins.add(_address(connection))
        return "stranger"

    def _basic_role(self, connection: HTTPConnection) -> Role:
        scheme, _, encoded = connection.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "basic" or not self._logins():
            return "stranger"
        try:
            return self._login_role(connection, base64.b64decode(encoded))
        except ValueError:
            return "stranger"

    def _session_role(self, connection: HTTPConnection) -> Role:
        token = connection.cookies.get(self.cookie, "")
        return next(
            (role for role, login in self._logins().items() if self._sessions.is_open(token, login)), "stranger"
        )

    def _is_at_the_machine(self, connection: HTTPConnection) -> bool:
        """Bound to loopback and reached directly. The Host header tells a site that points its own name at us."""
        proxied = (
            bool(self._settings.root_path)
            or any(header in connection.headers for header in PROXY_HEADERS)
            or connection.scope.get("http_version") == "1.0"  # A bare nginx `proxy_pass` adds no header.
        )
        try:
            called = urlsplit(f"//{connection.headers.get('host', '')}").hostname or ""
        except ValueError:
            return False
        return is_loopback(self._settings.host) and is_loopback(called) and not proxied
