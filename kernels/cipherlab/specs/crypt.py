"""The spec of an encryption or decryption of one file."""

from typing import ClassVar, Literal, Self

from pydantic import Field, SecretStr, model_validator

from cipherlab.catalogue import CIPHERS, Mode, Padding
from cipherlab.errors import InputError
from cipherlab.hexadecimal import parse_hex
from cipherlab.specs.base import CipherName, Job, Text


class CryptSummary(Job):
    """The job without its key, as history shows it."""

    kind: Literal["encrypt", "decrypt"]
    cipher: CipherName
    mode: Mode
    iv: str | None = Field(default=None, max_length=1024)
    """Hex. When encrypting, an omitted IV is drawn from the OS and reported in the result."""
    padding: Padding = "pkcs7"
    input: Text
    """An uploaded file's id. The library reads the stream it is handed instead."""

    def iv_bytes(self) -> bytes | None:
        if self.iv is None:
            return None
        return parse_hex(self.iv, "iv", CIPHERS[self.cipher].block_bytes)


class CryptSpec(CryptSummary):
    key: SecretStr = Field(max_length=1024)
    """Hex."""

    secret_fields: ClassVar[frozenset[str]] = frozenset({"key"})

    def key_bytes(self) -> bytes:
        return parse_hex(self.key.get_secret_value(), "key", CIPHERS[self.cipher].key_bytes)

    @model_validator(mode="after")
    def _fields_agree(self) -> Self:
        self.key_bytes()
        if self.mode == "ecb":
            if self.iv is not None:
                raise InputError("iv", "ecb mode takes no IV")
        elif self.iv_bytes() is None and self.kind == "decrypt":
            raise InputError("iv", "decryption needs the IV that the data was encrypted with")
        return self
