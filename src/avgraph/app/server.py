"""Put the app together, and run it until it is interrupted."""

import io
import logging
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import closing
from typing import IO, Any

import waitress
from flask import Flask, Request
from jinja2 import ChoiceLoader, PackageLoader, StrictUndefined

from avgraph.app.cases import Command, Desk
from avgraph.app.privacy import HOST, Gate, private_folder
from avgraph.app.questions import without_flags
from avgraph.app.uploads import MOST_FILES, MOST_MEGABYTES
from avgraph.app.views import views
from avgraph.base.errors import AvgraphError, counted

# Beside the files, a form has a name for each writer and a few settings.
_MOST_PARTS = 4 * MOST_FILES
_MOST_BYTES = (MOST_MEGABYTES + 10) * 10**6


class _Request(Request):
    def _get_file_stream(self, *_: Any, **__: Any) -> IO[bytes]:
        return io.BytesIO()  # a scratch file for each would pass macOS's limit on open files


def serve(port: int, command: Command, announce: Callable[[str], None], browser: bool) -> None:
    """`command` runs a command line of avgraph's, and `announce` gets the address."""
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), lambda *_: sys.exit())
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with _listen(port) as listener, private_folder() as home, closing(Desk(home, command)) as desk:
        gate = Gate(listener.getsockname()[1])
        server = waitress.create_server(
            _app(desk, gate), sockets=[listener], threads=8, max_request_body_size=_MOST_BYTES
        )
        announce(gate.address)
        if browser:  # a browser in the terminal would not return
            threading.Thread(
                target=webbrowser.open, args=[gate.single_use_address], daemon=True
            ).start()
        server.run()


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError:
        raise AvgraphError(
            f"Port {port} is in use, or not allowed. `--port 0` picks a free one."
        ) from None


def _app(desk: Desk, gate: Gate) -> Flask:
    app = Flask(__package__)
    app.request_class = _Request
    app.config.update(DESK=desk, MAX_FORM_PARTS=_MOST_PARTS, MAX_FORM_MEMORY_SIZE=_MOST_BYTES)
    templates = [PackageLoader("avgraph.app"), PackageLoader("avgraph.reporting", ".")]
    app.jinja_options = {
        "loader": ChoiceLoader(templates),
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    app.add_template_filter(counted)
    app.add_template_filter(without_flags)
    gate.guard(app)
    app.register_blueprint(views)
    return app
