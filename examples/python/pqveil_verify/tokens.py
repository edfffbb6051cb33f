"""An origin of Privacy Pass, as docs/formats/privacy-pass.md describes it."""

import base64
import hashlib
import re
import sqlite3
import struct
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from .module import Module, Modules, PqveilError

# Each module with its schemes' numbers. A token's type is TYPE_BASE plus that number.
MODULES = {
    "blind": range(1, 5),
    "blind-high": range(5, 9),
    "blind-shake": range(9, 15),
    "blind-rain": range(15, 17),
}
TYPE_BASE = 0x6B40
# What the issuer signed, unseen: the type, a nonce, the challenge's digest and the key's id.
TOKEN_INPUT = struct.Struct(">H32s32s32s")
IN_HEADER = re.compile(r'PrivateToken +token *= *("?)([\w-]{1,349528})={0,2}\1', re.ASCII | re.IGNORECASE)
IN_BODY = re.compile(r'PrivateToken +length *= *("?)(\d{1,6})\1 *(,.*)?', re.ASCII | re.IGNORECASE)
HOST = re.compile(r"([\w.-]{1,253}|\[[\da-f:.]{2,45}\])(:\d{1,5})?", re.ASCII | re.IGNORECASE)


class SpentTokens:
    """A SQLite file, which every process that accepts the same tokens must share."""

    def __init__(self, path: str | Path) -> None:
        self._lock = threading.Lock()
        self._database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        self._database.execute(
            "CREATE TABLE IF NOT EXISTS spent (key_id BLOB, nonce BLOB, PRIMARY KEY (key_id, nonce))"
        )

    def claim(self, key_id: bytes, nonce: bytes) -> bool:
        """Whether this call is the first. One statement looks and writes, so two at once cannot both be."""
        with self._lock:
            added = self._database.execute("INSERT OR IGNORE INTO spent VALUES (?, ?)", (key_id, nonce))
            return added.rowcount == 1


@dataclass(frozen=True)
class IssuerKey:
    module: Module
    encoding: bytes
    token_type: int


def read_key(modules: Modules, text: str) -> tuple[bytes, IssuerKey]:
    """A public key's id, and the key."""
    encoding = modules.load("blind").call("key_from_text", False, text.encode())
    scheme = encoding[2]
    module = modules.load(next(name for name, schemes in MODULES.items() if scheme in schemes))
    key_id = bytes.fromhex(module.call("read_public_key", encoding)["keyId"])
    return key_id, IssuerKey(module, encoding, TYPE_BASE + scheme)


def encode_hosts(hosts: Sequence[str]) -> bytes:
    if isinstance(hosts, str) or not all(HOST.fullmatch(host) for host in hosts):
        raise PqveilError(
            "invalid-argument", 'Names must be hosts like "example.com:8443", origins in a list.'
        )
    joined = ",".join(hosts).encode()
    return struct.pack(">H", len(joined)) + joined


def take_token(authorization: str, body: bytes) -> tuple[bytes, bytes]:
    """The token, and the request's own content. Clients send a long token in front of the body."""
    if found := IN_HEADER.fullmatch(authorization):
        return base64.urlsafe_b64decode(found[2] + "=="), body
    if found := IN_BODY.fullmatch(authorization):
        return body[: int(found[2])], body[int(found[2]) :]
    raise PqveilError("token-required", "This needs a Privacy Pass token.")


@dataclass(frozen=True)
class Redemption:
    # The request's body, without the token.
    content: bytes
    # The response's `Cache-Control`, which keeps it out of shared caches and tells a wallet of the spend.
    receipt: str


class TokenVerifier:
    """Takes each token once. `keys` are the texts of the issuer's public keys that are in force."""

    def __init__(
        self,
        modules: Modules,
        *,
        keys: Iterable[str],
        issuer_name: str,
        origin_names: Sequence[str],
        spent_tokens: SpentTokens,
    ) -> None:
        self._keys = dict(read_key(modules, text) for text in keys)
        self._spent_tokens = spent_tokens
        # The zero between the names is the length of an empty redemption context.
        names = encode_hosts([issuer_name]) + b"\0" + encode_hosts(origin_names)
        self._challenges = {
            key.token_type: struct.pack(">H", key.token_type) + names for key in self._keys.values()
        }

    def challenge(self) -> str:
        """The `WWW-Authenticate` header of a 401."""
        encoded = (base64.urlsafe_b64encode(each).decode() for each in self._challenges.values())
        return ", ".join(f'PrivateToken challenge="{each}"' for each in encoded)

    def redeem(self, authorization: str | None, body: bytes = b"") -> Redemption:
        """Spends the token of a request with this `Authorization` header and this body, or raises."""
        try:
            token, content = take_token(authorization or "", body)
            token_type, nonce, challenge_digest, key_id = TOKEN_INPUT.unpack_from(token)
        except (ValueError, struct.error):
            raise PqveilError("invalid-token", "The token is cut short.") from None

        key = self._keys.get(key_id)
        if key is None or key.token_type != token_type:
            raise PqveilError("wrong-key", "The token's key is unknown here, or has been retired.")
        if challenge_digest != hashlib.sha256(self._challenges[token_type]).digest():
            raise PqveilError("invalid-token", "The token answers another challenge.")
        message, authenticator = token[: TOKEN_INPUT.size], token[TOKEN_INPUT.size :]
        if key.module.call("serial", key.encoding, True, message, b"", authenticator, b"") is None:
            raise PqveilError("invalid-token", "The token is not valid.")
        # Last, or a forgery could use up the nonce of somebody's real token.
        if not self._spent_tokens.claim(key_id, nonce):
            raise PqveilError("already-spent", "The token has been spent.")
        return Redemption(content, f"private, pqveil-spent={nonce[:8].hex()}")
