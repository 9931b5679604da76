"""Who is asking: a stranger, a visitor or the owner, and whether the request comes from our own page."""

import base64
import ipaddress
import secrets
import time
from typing import Literal
from urllib.parse import urlsplit

from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from pydantic import SecretStr
from starlette.requests import HTTPConnection

from bioqa.errors import BioQAError
from bioqa.settings import Settings

Role = Literal["stranger", "visitor", "owner"]

ROLE_KEY = "bioqa.role"
SLOWED_KEY = "bioqa.slowed"
SESSION_SECONDS = 12 * 3600  # A working day, so that a forgotten browser does not stay signed in.
MAX_SESSIONS = 10_000  # Bounds memory; the oldest sign-in goes first.
WRONG_LOGINS = RateLimitItemPerMinute(10)  # From one address: room for typing mistakes, and none for guessing.
PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")


class NotOwnerError(BioQAError):
    def __init__(self) -> None:
        super().__init__(
            "Only the owner may do this. From another machine or through a proxy, "
            "it needs the login set in BIOQA_OWNER_AUTH."
        )


def role_of(connection: HTTPConnection) -> Role:
    """As the guard found it when the request came in."""
    role: Role = connection.scope.get(ROLE_KEY, "stranger")
    return role


def require_owner(connection: HTTPConnection) -> None:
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

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._sessions: dict[str, tuple[Role, float]] = {}
        self._wrong_logins = MovingWindowRateLimiter(MemoryStorage())
        self.cookie = f"bioqa-{settings.port}"  # Cookies ignore ports, and two servers may share a host.

    def role(self, connection: HTTPConnection) -> Role:
        roles = {self._basic_role(connection), self._session_role(connection)}
        if "owner" in roles:
            return "owner"
        if self._settings.auth and "visitor" not in roles:
            return "stranger"
        return "owner" if not self._settings.owner_auth and self._is_at_the_machine(connection) else "visitor"

    def has_signed_in(self, connection: HTTPConnection) -> bool:
        return self._session_role(connection) != "stranger"

    def is_slowed(self, connection: HTTPConnection) -> bool:
        """Whether this client has guessed too often. Even its right login fails then, or it could go on guessing."""
        return not self._wrong_logins.test(WRONG_LOGINS, _address(connection))

    def sign_in(self, connection: HTTPConnection, user: str, password: str) -> str | None:
        """The token of a new session, or None for a wrong login."""
        role = self._login_role(connection, f"{user}:{password}".encode(errors="replace"))
        if role == "stranger":
            return None
        if len(self._sessions) >= MAX_SESSIONS:
            del self._sessions[next(iter(self._sessions))]
        token = secrets.token_urlsafe(32)
        self._sessions[token] = (role, time.time() + SESSION_SECONDS)
        return token

    def sign_out(self, connection: HTTPConnection) -> None:
        self._sessions.pop(connection.cookies.get(self.cookie, ""), None)

    def _login_role(self, connection: HTTPConnection, login: bytes) -> Role:
        def matches(expected: SecretStr | None) -> bool:
            return expected is not None and secrets.compare_digest(login, expected.get_secret_value().encode())

        if self.is_slowed(connection):
            return "stranger"
        if matches(self._settings.owner_auth):
            return "owner"
        if matches(self._settings.auth):
            return "visitor"
        self._wrong_logins.hit(WRONG_LOGINS, _address(connection))
        return "stranger"

    def _basic_role(self, connection: HTTPConnection) -> Role:
        scheme, _, encoded = connection.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "basic" or not (self._settings.auth or self._settings.owner_auth):
            return "stranger"
        try:
            return self._login_role(connection, base64.b64decode(encoded))
        except ValueError:
            return "stranger"

    def _session_role(self, connection: HTTPConnection) -> Role:
        role, expires = self._sessions.get(connection.cookies.get(self.cookie, ""), ("stranger", 0))
        return role if time.time() < expires else "stranger"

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
