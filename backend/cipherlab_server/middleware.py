"""What applies to every request: limits going in, and browser policies going out."""

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cipherlab_server.problems import problem

MAX_JSON_BYTES = 1 << 20
MAX_REPORT_BYTES = 32 << 20  # the plan of the largest sweep takes about 5 MiB
MAX_IMPORT_BYTES = 256 << 20  # the largest sweep with all its samples takes about 160 MiB

_HEADERS = {
    # Plotly writes inline styles, and exports figures through data: and blob: images.
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
        "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def _body_limit(scope: Scope) -> int | None:
    """Routes that take a file stream it, and apply a limit of their own."""
    route = getattr(scope.get("route"), "name", None)
    if route in {"upload_file", "upload_output"}:
        return None
    if route == "import_run":
        return MAX_IMPORT_BYTES
    return MAX_REPORT_BYTES if route == "report_events" else MAX_JSON_BYTES


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        async def receive_limited() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            limit = _body_limit(scope)
            if limit and received > limit:
                raise HTTPException(413, f"A JSON body may have at most {limit} bytes.")
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        # No id or file name holds a NUL, and PostgreSQL would refuse to look one up.
        app = problem(404, "Not Found") if "\0" in scope.get("path", "") else self._app
        await app(scope, receive_limited, send_with_headers)
