"""Runs the cases of a JSON file on the example's classes, and prints their results or error codes."""

import json
import sys
from pathlib import Path

from pqveil_verify import CredentialVerifier, Modules, PqveilError, SpentTokens, TokenVerifier

modules = Modules(sys.argv[1])


def showing(key, token, **rest):
    return CredentialVerifier(modules, key).verify(token=bytes.fromhex(token), **rest)


def tokens(headers, body="", database=":memory:", **options):
    verifier = TokenVerifier(modules, spent_tokens=SpentTokens(database), **options)

    def redeem(header):
        redemption = verifier.redeem(header, bytes.fromhex(body))
        return redemption.receipt + redemption.content.decode()

    return [outcome(redeem, header) for header in headers]


def trap(key):
    """The first module lacks the code of this key's scheme, and traps on it."""
    blind = modules.load("blind")
    return outcome(blind.call, "read_public_key", blind.call("key_from_text", False, key.encode()))


def outcome(function, *arguments, **options):
    try:
        return function(*arguments, **options)
    except PqveilError as error:
        return error.code


RUNNERS = {"showing": showing, "tokens": tokens, "trap": trap}
cases = json.loads(Path(sys.argv[2]).read_text(encoding="utf-8"))
print(json.dumps({name: outcome(RUNNERS[case.pop("run")], **case) for name, case in cases.items()}))
