"""A small site: /news takes a Privacy Pass token, and /members takes a showing of a credential."""

import argparse
import base64
import json
import re
import secrets
from collections import OrderedDict
from datetime import datetime, timezone
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from pqveil_verify import CredentialVerifier, Modules, Policy, PqveilError, SpentTokens, TokenVerifier

MAX_BODY_BYTES = 1 << 18
MAX_OPEN_CONTEXTS = 10_000


def members_policy() -> Policy:
    """Made anew for each request, since the day changes."""
    today = datetime.now(timezone.utc).date().isoformat()
    return {"disclose": ["plan"], "where": {"expires": {"atLeast": today}}}


class Site(HTTPServer):
    def __init__(self, options: argparse.Namespace) -> None:
        super().__init__(("127.0.0.1", options.port), Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        modules = Modules(options.wasm)
        self.tokens = TokenVerifier(
            modules,
            keys=[path.read_text() for path in options.token_key],
            issuer_name=options.issuer,
            origin_names=[self.host],
            spent_tokens=SpentTokens(options.spent),
        )
        self.credentials = CredentialVerifier(modules, options.credential_key.read_text())
        # Each context that was handed out and has not been answered, with its policy.
        self.open_contexts: OrderedDict[str, Policy] = OrderedDict()


class Handler(BaseHTTPRequestHandler):
    server: Site
    timeout = 10

    def do_GET(self) -> None:
        if self.path == "/news":
            self.serve_news(b"")
        elif self.path == "/members":
            self.ask_for_showing()
        else:
            self.answer(404, {"code": "not-found"})

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "0")
        if not re.fullmatch("[0-9]{1,6}", length) or int(length) > MAX_BODY_BYTES:
            return self.answer(413, {"code": "too-large"})
        body = self.rfile.read(int(length))
        # A GET whose token is in its body arrives as a POST.
        if self.path == "/news":
            self.serve_news(body)
        elif self.path == "/members":
            self.check_showing(body)
        else:
            self.answer(404, {"code": "not-found"})

    def serve_news(self, body: bytes) -> None:
        try:
            receipt = self.server.tokens.redeem(self.headers["Authorization"], body).receipt
        except PqveilError as error:
            status = 503 if error.code == "internal" else 401
            challenge = {"WWW-Authenticate": self.server.tokens.challenge()}
            self.answer(status, {"code": error.code, "message": str(error)}, challenge)
        else:
            self.answer(200, {"news": "All is well."}, {"Cache-Control": receipt})

    def ask_for_showing(self) -> None:
        contexts = self.server.open_contexts
        context = f"http://{self.server.host} {secrets.token_hex(16)}"
        policy = contexts[context] = members_policy()
        if len(contexts) > MAX_OPEN_CONTEXTS:
            contexts.popitem(last=False)
        self.answer(200, {"policy": policy, "context": context})

    def check_showing(self, body: bytes) -> None:
        try:
            sent = json.loads(body)
            context, token, disclosed = sent["context"], base64.b64decode(sent["token"]), sent["disclosed"]
            # Taking the context out is what makes a copied showing useless.
            policy = self.server.open_contexts.pop(context, None)
        except (KeyError, RecursionError, TypeError, ValueError):
            return self.answer(400, {"code": "malformed"})
        # A context of another day would let in a credential that has expired since.
        if policy == members_policy() and self.server.credentials.verify(
            policy=policy, context=context, token=token, disclosed=disclosed
        ):
            return self.answer(200, {"plan": disclosed["plan"]})
        self.answer(403, {"code": "invalid-token"})

    def answer(self, status: int, content: object, headers: dict[str, str] | None = None) -> None:
        self.send_response(status)
        defaults = {"Content-Type": "application/json", "Cache-Control": "no-store"}
        for name, value in (defaults | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, format: str, *args: object) -> None:
        """Logs nothing, since addresses and times would identify the visitors."""


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wasm", type=Path, required=True, help="the package's wasm folder")
    parser.add_argument("--issuer", required=True, help="the host of the tokens' issuer")
    parser.add_argument("--token-key", type=Path, required=True, action="append", help="its public keys")
    parser.add_argument("--credential-key", type=Path, required=True, help="the credentials' public key")
    parser.add_argument("--spent", type=Path, required=True, help="the database of spent tokens")
    parser.add_argument("--port", type=int, default=8000)
    site = Site(parser.parse_args())
    print(f"Listening on http://{site.host}", flush=True)
    site.serve_forever()
