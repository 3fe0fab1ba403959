"""Errors as RFC 9457 problem documents."""

import errno
import json
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from cipherlab.errors import InputError, UnsupportedError
from cipherlab.specs import explain
from cipherlab_server.schemas import Problem

MEDIA_TYPE = "application/problem+json"

# Spelled out because Python's phrases for some statuses differ between versions.
_CODES = {
    400: "bad-request",
    401: "unauthorized",
    403: "forbidden",
    404: "not-found",
    405: "method-not-allowed",
    409: "conflict",
    410: "gone",
    413: "too-large",
    429: "too-many-requests",
    507: "disk-full",
}


class NoWorkerError(UnsupportedError):
    """No worker that is online has the engine a job needs."""


def problem(
    status: int, detail: str, headers: Mapping[str, str] | None = None, **members: str
) -> Response:
    members.setdefault("code", _CODES.get(status, "error"))
    document = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail, **members)
    return Response(json.dumps(document.model_dump()), status, headers, MEDIA_TYPE)


def _refusal(error: InputError) -> Response:
    code = "invalid"
    if isinstance(error, UnsupportedError):
        code = "no-worker" if isinstance(error, NoWorkerError) else "unsupported"
    return problem(422, str(error), code=code, field=error.field, reason=error.reason)


def _first_fault(request: Request, errors: RequestValidationError) -> InputError:
    error: Any = errors.errors()[0]
    place, *path = error["loc"]
    if error["type"] == "json_invalid":
        return InputError("body", f"not valid JSON: {error['ctx']['error']} at character {path[0]}")
    if place == "body" and not isinstance(errors.body, dict):
        return InputError("body", "send a JSON object, with Content-Type: application/json")
    if place == "body" and request.scope["route"].name == "submit_job":
        return explain({**error, "loc": tuple(path)})  # type: ignore[typeddict-item]
    reason = error["msg"].removeprefix("Value error, ")
    return InputError(".".join(map(str, path)) or place, reason)


def _respond(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            return problem(error.status_code, error.detail, error.headers)
        case RequestValidationError():
            return _refusal(_first_fault(request, error))
        case InputError():
            return _refusal(error)
        case ClientDisconnect():
            return problem(400, "The upload was cut off.")
        case OSError(errno=errno.ENOSPC | errno.EDQUOT):
            return problem(507, "The server's disk is full.")
        case _:
            return problem(500, "The server failed; its log has the cause.")


def install(app: FastAPI) -> None:
    for kind in (HTTPException, RequestValidationError, InputError, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _respond)
