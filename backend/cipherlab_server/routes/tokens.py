"""Tokens for scripts and workers."""

from fastapi import APIRouter, HTTPException

from cipherlab_server import accounts
from cipherlab_server.routes.dependencies import Admin, Server
from cipherlab_server.schemas import NewToken, Token, TokenList, TokenRequest

router = APIRouter(prefix="/tokens", tags=["tokens"])


@router.post("", status_code=201)
def create_token(wanted: TokenRequest, admin: Admin, server: Server) -> NewToken:
    with server.begin() as db:
        row, secret = accounts.issue(db, wanted.kind, wanted.name, user_id=admin.id)
    return NewToken(id=row.id, created_at=row.created_at, token=secret, **wanted.model_dump())


@router.get("")
def list_tokens(_: Admin, server: Server) -> TokenList:
    with server.begin() as db:
        rows = accounts.tokens(db, "api", "worker")
    return TokenList(items=[Token.model_validate(row, from_attributes=True) for row in rows])


@router.delete("/{token_id}", status_code=204)
def revoke_token(token_id: str, _: Admin, server: Server) -> None:
    with server.begin() as db:
        if not accounts.revoke(db, token_id, "api", "worker"):
            raise HTTPException(404, "There is no such token.")
