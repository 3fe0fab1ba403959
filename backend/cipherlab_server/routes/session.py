"""Logging a browser in and out."""

from fastapi import APIRouter, HTTPException, Request, Response

from cipherlab_server import accounts
from cipherlab_server.routes.dependencies import (
    CHALLENGE,
    COOKIE,
    Caller,
    CurrentUser,
    Server,
    require_same_origin,
)
from cipherlab_server.schemas import Login, User

router = APIRouter(prefix="/session", tags=["session"])


@router.post("")
def log_in(login: Login, server: Server, request: Request, response: Response) -> User:
    """Exchange the secret of a login link, or an API token, for a cookie."""
    require_same_origin(request)
    with server.begin() as db:
        token = accounts.find_token(db, login.token.get_secret_value(), "link", "api")
        if token is None:
            raise HTTPException(401, "The link or token is unknown or has expired.", CHALLENGE)
        secret = accounts.open_session(db, token)
    response.set_cookie(
        COOKIE,
        secret,
        max_age=int(accounts.SESSION_LIFE.total_seconds()),
        httponly=True,
        samesite="strict",
        secure=request.url.scheme == "https",
    )
    return User.model_validate(token.user, from_attributes=True)


@router.get("")
def get_session(user: CurrentUser) -> User:
    return User.model_validate(user, from_attributes=True)


@router.delete("", status_code=204)
def log_out(_: CurrentUser, token: Caller, server: Server, response: Response) -> None:
    with server.begin() as db:
        accounts.revoke(db, token.id, "session")
    response.delete_cookie(COOKIE)
