"""Each job has a process of its own: it can be stopped, and its memory and texts end with it."""

import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any, NamedTuple

from avgraph.base import progress
from avgraph.base.errors import AvgraphError, describe

WARM_UP = "avgraph.app.warm_up"
STOPPED = "The work was stopped. Your texts are still here."
FAILED = "The work ended unexpectedly. The window in which avgraph runs may say why."


class Progress(NamedTuple):
    label: str = ""
    done: int = 0
    total: int | None = None


class Outcome(NamedTuple):
    result: Any = None
    error: str | None = None


class Worker(NamedTuple):
    process: BaseProcess
    pipe: Connection

    def kill(self) -> None:
        if sys.platform != "win32" and self.process.pid and self.process.is_alive():
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)  # with any workers of its own
        self.process.kill()
        self.process.join()


class Workers:
    """One worker always waits with the model open, so that no job waits for it."""

    def __init__(self, home: Path) -> None:
        self._home = home
        os.environ["PYTHONSAFEPATH"] = "1"  # else workers import from the current folder
        # Only on Linux is it safe to fork a process that is already warm.
        self._context: Any = multiprocessing.get_context(
            "forkserver" if sys.platform == "linux" else "spawn"
        )
        self._context.set_forkserver_preload([WARM_UP])
        self._starter = ThreadPoolExecutor(1)
        self._lock = threading.Lock()
        self._spare = self._starter.submit(self._start)

    def take(self) -> Future[Worker]:
        with self._lock:
            taken = self._spare
            self._spare = self._starter.submit(self._start)
        return taken

    def close(self) -> None:
        self._starter.shutdown()
        if not self._spare.exception():
            self._spare.result().kill()

    def _start(self) -> Worker:
        ours, theirs = self._context.Pipe()
        with theirs:
            process = self._context.Process(target=_work, args=(theirs, self._home))
            process.start()
        return Worker(process, ours)


class Job:
    """`work` is called in `folder`, in another process. `then` gets its outcome in this one."""

    def __init__(
        self,
        title: str,
        workers: Workers,
        folder: Path,
        work: Callable[[], Any],
        then: Callable[[Outcome], None],
    ) -> None:
        self.title = title
        self.progress = Progress()
        self._worker = workers.take()
        self._is_stopped = False
        self._thread = threading.Thread(target=self._follow, args=(folder, work, then))
        self._thread.start()

    def is_running(self, wait: float = 0) -> bool:
        self._thread.join(wait)
        return self._thread.is_alive()

    def stop(self) -> None:
        self._is_stopped = True
        if self.is_running() and not self._worker.exception():
            self._worker.result().kill()
        self._thread.join()

    def _follow(
        self, folder: Path, work: Callable[[], Any], then: Callable[[Outcome], None]
    ) -> None:
        try:
            process, pipe = self._worker.result()
            with pipe:
                pipe.send((folder, work))
                while isinstance(message := pipe.recv(), Progress):
                    self.progress = message
            process.join()
        except (EOFError, OSError):
            message = Outcome(error=STOPPED if self._is_stopped else FAILED)
        then(message)


def _work(pipe: Connection, home: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server answers Ctrl-C
    if sys.platform != "win32":
        os.setpgrp()
    threading.Thread(target=_end_with_the_server, args=(home,), daemon=True).start()
    import_module(WARM_UP)
    try:
        folder, work = pipe.recv()
        pipe.send(_outcome(folder, work, pipe))
    except (EOFError, ConnectionError):
        _end_with_the_server(home)


def _outcome(folder: Path, work: Callable[[], Any], pipe: Connection) -> Outcome:
    os.chdir(folder)
    tempfile.tempdir = str(folder)  # what a stopped job leaves goes with its case
    worker = os.getpid()

    def report(label: str, done: int, total: int | None) -> None:
        if os.getpid() == worker:  # one that it forked must not write to the same pipe
            pipe.send(Progress(label, done, total))

    progress.listeners.append(report)
    try:
        return Outcome(work())
    except (AvgraphError, OSError) as error:
        return Outcome(error=describe(error))
    except MemoryError:
        return Outcome(error="The computer ran out of memory. Give fewer or shorter texts.")
    except Exception:
        traceback.print_exc()
        return Outcome(error=FAILED)


def _end_with_the_server(home: Path) -> None:
    """A server that was killed could not remove its texts, so its workers do."""
    if server := multiprocessing.parent_process():
        server.join()
        os.chdir(home.parent)
        shutil.rmtree(home, ignore_errors=True)
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)
        os._exit(1)
