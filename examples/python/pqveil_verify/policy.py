"""Values and policies, from the form that they have in JSON to the bytes of docs/formats/credentials.md."""

import re
import struct
from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any, TypedDict

from .module import PqveilError

INTEGER, BOOLEAN, DATE, ENUMERATION, STRING = range(5)
# In the order of their flags, which follow the one for disclosure.
TESTS = ("equals", "atLeast", "atMost", "oneOf")

Value = int | bool | str


class Attribute(TypedDict):
    """One attribute of a key, as `describe_key` gives it."""

    name: str
    kind: int
    bits: int
    choices: list[str]


class Condition(TypedDict, total=False):
    equals: Value
    atLeast: Value
    atMost: Value
    oneOf: list[Value]


class Pseudonym(TypedDict):
    scope: str


class RateLimit(TypedDict):
    scope: str
    epoch: str
    limit: int


class Policy(TypedDict, total=False):
    """The same object that the holder gives to `show()`."""

    disclose: list[str]
    where: dict[str, Condition]
    pseudonym: Pseudonym
    rateLimit: RateLimit


def number_of(attribute: Attribute, value: object) -> int:
    """The number that stands for a value. Each has one spelling, so that a holder cannot pass for two."""
    kind, bits = attribute["kind"], attribute["bits"]
    if (kind, type(value)) in ((INTEGER, int), (BOOLEAN, bool)) and isinstance(value, int):
        return value
    if isinstance(value, str):
        # JavaScript's JSON has no room for such a number.
        if kind == INTEGER and bits > 53 and re.fullmatch("0|[1-9][0-9]{0,38}", value):
            return int(value)
        if kind == DATE and date.fromisoformat(value).isoformat() == value:
            return date.fromisoformat(value).toordinal() - 1
        if kind == ENUMERATION:
            return attribute["choices"].index(value)
        if kind == STRING and "\0" not in value:
            return int.from_bytes(value.encode(), "little")
    raise ValueError


def encode_value(attribute: Attribute, value: object) -> bytes:
    try:
        number = number_of(attribute, value)
    except ValueError:
        number = -1
    if not 0 <= number < 1 << attribute["bits"]:
        raise PqveilError("invalid-argument", f"{attribute['name']!r} needs a value that fits its type.")
    return number.to_bytes((attribute["bits"] + 7) // 8, "little")


def expect_known(given: Iterable[str], known: Iterable[str], code: str) -> None:
    """A misspelt name must not pass for a missing condition, which everybody meets."""
    if unknown := set(given) - set(known):
        raise PqveilError(code, f"The policy has {sorted(unknown)}, where it can have {list(known)}.")


def encode_condition(attribute: Attribute, condition: Mapping[str, Any]) -> tuple[int, bytes]:
    """Its flags, and the fields that follow them."""
    expect_known(condition, TESTS, "unknown-option")
    if not condition:
        raise PqveilError(
            "invalid-argument", f"{attribute['name']!r} has an empty condition. Give it a test."
        )
    flags, fields = 0, b""
    for index, test in enumerate(TESTS):
        if test not in condition:
            continue
        flags |= 2 << index
        if test != "oneOf":
            fields += encode_value(attribute, condition[test])
        elif isinstance(condition[test], list):
            members = sorted({encode_value(attribute, member) for member in condition[test]})
            fields += struct.pack("<I", len(members)) + b"".join(members)
        else:
            raise PqveilError("invalid-argument", f"oneOf of {attribute['name']!r} must be a list.")
    return flags, fields


def prefixed(text: str) -> bytes:
    return struct.pack("<I", len(text.encode())) + text.encode()


def encode_tag(policy: Policy) -> bytes:
    if "pseudonym" in policy and "rateLimit" in policy:
        raise PqveilError("invalid-argument", "A policy has a pseudonym or a rateLimit, not both. Drop one.")
    if "pseudonym" in policy:
        expect_known(policy["pseudonym"], Pseudonym.__annotations__, "unknown-option")
        return b"\1" + prefixed(policy["pseudonym"]["scope"])
    if "rateLimit" in policy:
        rate = policy["rateLimit"]
        expect_known(rate, RateLimit.__annotations__, "unknown-option")
        return b"\2" + prefixed(rate["scope"]) + prefixed(rate["epoch"]) + struct.pack("<I", rate["limit"])
    return b"\0"


def encode_policy(attributes: list[Attribute], policy: Policy) -> bytes:
    expect_known(policy, Policy.__annotations__, "unknown-option")
    disclose, where = policy.get("disclose", []), policy.get("where", {})
    expect_known([*disclose, *where], [each["name"] for each in attributes], "unknown-attribute")
    encoding = b""
    for attribute in attributes:
        name = attribute["name"]
        flags, fields = encode_condition(attribute, where[name]) if name in where else (0, b"")
        encoding += bytes([flags | (name in disclose)]) + fields
    return encoding + encode_tag(policy)
