"""Who may talk to the console. Every request passes here first."""

import re
import secrets
from collections.abc import Collection

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 32_000_000
LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
_PUBLIC = re.compile(r"/|/docs|/page/[\w.-]+")
"""The page's own files, which hold nothing of the rig. A browser cannot send a token for them."""
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "media-src blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = (
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
)


class Access:
    """The Host defeats a name that was rebound to this machine, and the Origin another site's script."""

    def __init__(self, app: ASGIApp, token: str, names: Collection[str]) -> None:
        self._app, self._authorization = app, f"Bearer {token}".encode()
        self._names = {name.strip().lower() for name in (*LOOPBACK_NAMES, *names)} - {""}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            await send(message)

        refusal = self._refusal(scope)
        app = JSONResponse({"detail": refusal[1]}, refusal[0]) if refusal else self._app
        await app(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        # Any port will do, as a tunnel has its own.
        if re.sub(r":\d+$", "", host) not in self._names:
            return 403, "The console is not known under this host name. CARRYON_CONSOLE_NAMES adds names."
        if headers.get("origin", f"http://{host}").lower() not in (f"http://{host}", f"https://{host}"):
            return 403, "Requests from another origin are refused."
        public = scope["method"] in ("GET", "HEAD") and _PUBLIC.fullmatch(scope["path"])
        if not (
            public or secrets.compare_digest(headers.get("authorization", "").encode(), self._authorization)
        ):
            return 401, "The token is wrong or missing."
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
            return 413, f"A body needs a length of at most {MAX_BODY_BYTES:,} bytes."
        return None
