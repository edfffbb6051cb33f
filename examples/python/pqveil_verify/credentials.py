"""Showings of many-show credentials."""

import re

from .module import MAX_ARGUMENT_BYTES, Modules, PqveilError
from .policy import Attribute, Policy, encode_policy, encode_value


class CredentialVerifier:
    """Checks showings under the text of an issuer's public key. It remembers none of them."""

    def __init__(self, modules: Modules, key: str) -> None:
        self._module = modules.load("credential")
        self._key: bytes = self._module.call("key_from_text", False, key.encode())
        self._attributes: list[Attribute] = self._module.call("describe_key", self._key, False)["attributes"]

    def verify(
        self, *, policy: Policy, context: str, token: bytes, disclosed: object = None, tag: object = None
    ) -> bool:
        """Whether `token` shows a credential that meets `policy`, with this `disclosed` and this `tag`.

        The policy and the context must be the verifier's own, and a faulty policy raises. The rest is what
        the holder sent, parsed from JSON, and whatever does not fit makes the showing invalid.
        """
        encoded_policy = encode_policy(self._attributes, policy)
        values = self._encode_disclosed(policy, {} if disclosed is None else disclosed)
        tag_bytes = decode_tag(tag)
        if values is None or tag_bytes is None or len(token) > MAX_ARGUMENT_BYTES:
            return False
        arguments = (self._key, encoded_policy, token, values, tag_bytes, context.encode())
        return self._module.call("verify", *arguments) is True

    def _encode_disclosed(self, policy: Policy, disclosed: object) -> bytes | None:
        names = set(policy.get("disclose", []))
        # A further name would be proved by nothing, and the caller might still read it.
        if not isinstance(disclosed, dict) or set(disclosed) != names:
            return None
        shown = (each for each in self._attributes if each["name"] in names)
        try:
            return b"".join(encode_value(each, disclosed[each["name"]]) for each in shown)
        except PqveilError:
            return None


def decode_tag(tag: object) -> bytes | None:
    """Only lower case will do, since callers count tags by their text."""
    if tag is None:
        return b""
    return bytes.fromhex(tag) if isinstance(tag, str) and re.fullmatch("[0-9a-f]{64}", tag) else None
