"""Verifies pqveil's tokens and showings, on the WebAssembly modules that the npm package ships."""

from .credentials import CredentialVerifier
from .module import Modules, PqveilError
from .policy import Policy
from .tokens import SpentTokens, TokenVerifier

__all__ = ["CredentialVerifier", "Modules", "Policy", "PqveilError", "SpentTokens", "TokenVerifier"]
