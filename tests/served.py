"""`avgraph serve` as a user starts it, and a client that fills in its forms without a browser."""

import html
import http.client
import io
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import closing
from typing import NamedTuple
from urllib.parse import urlsplit

from samples import write
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.test import encode_multipart

PATIENCE = 300  # seconds


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes
    path: str

    @property
    def text(self):
        return html.unescape(self.body.decode())


class Server:
    """It keeps its texts below `scratch`."""

    def __init__(self, scratch, command=(sys.executable, "-m", "avgraph"), variables=os.environ):
        self.scratch = scratch
        self.process = subprocess.Popen(
            [*command, "serve", "--port", "0", "--no-browser"],
            env={**variables, "TMPDIR": str(scratch)},
            stdout=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.address = self.process.stdout.readline().strip()
        self.port = urlsplit(self.address).port
        self.key = urlsplit(self.address).query

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate(timeout=PATIENCE)

    def texts(self):
        files = filter(os.path.isfile, self.scratch.glob("avgraph-serve-*/*/**/*"))
        return sorted(files)

    def send(self, method, path, body=None, headers=()):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, PATIENCE)) as connection:
            connection.request(method, path, body, dict(headers))
            reply = connection.getresponse()
            return Reply(reply.status, reply.headers, reply.read(), path.partition("?")[0])

    def get(self, path):
        return self._followed(self.send("GET", f"{path}?{self.key}"))

    def post(self, path, fields=(), **slots):
        """Each slot has files by their names."""
        form = MultiDict(fields)
        for slot, files in slots.items():
            for name, data in files.items():
                content = data.encode() if isinstance(data, str) else data
                form.add(slot, FileStorage(io.BytesIO(content), name))
        boundary, body = encode_multipart(form)
        kind = {"Content-Type": f'multipart/form-data; boundary="{boundary}"'}
        return self._followed(self.send("POST", f"{path}?{self.key}", body, kind))

    def settled(self, reply):
        """Return the page that follows the progress, if that is what a reply shows."""
        deadline = time.monotonic() + PATIENCE
        while re.search("<progress aria", reply.text):
            assert time.monotonic() < deadline
            reply = self.get(reply.path)
        return reply

    def read(self, command, fields=(), **slots):
        return self.settled(self.post(f"/ask/{command}", fields, **slots))

    def ask(self, case, fields=()):
        return self.settled(self.post(f"{case.path}/texts", {"ask": "", **dict(fields)}))

    def begin_long_work(self):
        long = write(0, sentences=500)
        case = self.read("cluster", texts={f"{n}.txt": f"{write(n)} {long}" for n in range(300)})
        return self.post(f"{case.path}/texts", {"ask": ""})

    def _followed(self, reply):
        place = reply.headers["Location"]
        return self.send("GET", place) if place else reply
