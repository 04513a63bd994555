"""Who may use the app, and where its texts lie while it runs."""

import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from flask import Flask, redirect, request, url_for
from werkzeug.wrappers import Response

HOST = "127.0.0.1"
_PREFIX, _LOCK = "avgraph-serve-", "in-use"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; connect-src 'self'; img-src data:; "
        "style-src 'unsafe-inline'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Gate:
    """The key is in every address. A cookie would go to every other server on this computer."""

    def __init__(self, port: int) -> None:
        self._host = f"{HOST}:{port}".removesuffix(":80")
        self._key = secrets.token_urlsafe(24)
        self._ticket: str | None = secrets.token_urlsafe(24)
        self.address = f"http://{HOST}:{port}/?key={self._key}"
        # Other users can read a browser's command line, so that gets a key that works once.
        self.single_use_address = f"http://{HOST}:{port}/?key={self._ticket}"

    def guard(self, app: Flask) -> None:
        app.before_request(self._admit)
        app.url_defaults(self._add_key)
        app.after_request(_add_headers)

    def _admit(self) -> Response | None:
        headers = request.headers
        is_ours = (
            headers.get("Host") == self._host
            and headers.get("Origin") in (None, f"http://{self._host}")
            and headers.get("Sec-Fetch-Site") in (None, "none", "same-origin")
        )
        if is_ours and _is_given(self._key):
            return None
        if is_ours and self._ticket and _is_given(self._ticket):
            self._ticket = None
            return redirect(url_for("views.home"))
        # Plain text, since every page of the app holds the key.
        refusal = "Refused. Paste the whole address that avgraph printed into the address bar.\n"
        return Response(refusal, 403, mimetype="text/plain")

    def _add_key(self, endpoint: str, values: dict[str, Any]) -> None:
        values["key"] = self._key


def _is_given(secret: str) -> bool:
    return secrets.compare_digest(request.args.get("key", "").encode(), secret.encode())


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


@contextmanager
def private_folder() -> Iterator[Path]:
    """Yield a folder that only this user can open, and remove it afterwards."""
    home = Path(tempfile.mkdtemp(prefix=_PREFIX))
    try:
        with FileLock(home / _LOCK):
            _remove_abandoned(home)
            yield home
    finally:
        shutil.rmtree(home, ignore_errors=True)


def _remove_abandoned(home: Path) -> None:
    """After a power cut, nothing was left running to remove a server's texts."""
    for lock in home.parent.glob(f"{_PREFIX}*/{_LOCK}"):
        with suppress(Timeout, OSError):
            if lock.parent != home and lock.parent.lstat().st_uid == home.stat().st_uid:
                FileLock(lock, timeout=0).acquire().lock.release()
                shutil.rmtree(lock.parent)
