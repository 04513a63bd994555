"""A job must not outlive a Snakemake that was killed, since the next run would write beside it."""

import os
import socket
import threading

from filelock import FileLock

_VARIABLE = "AVGRAPH_RUN_LOCK"


def announce(lock: str) -> None:
    """Tell the jobs that this process starts which lock it holds."""
    os.environ[_VARIABLE] = f"{socket.gethostname()} {os.path.abspath(lock)}"


def end_with_the_run() -> None:
    """Exit as soon as that lock is free. On a cluster, the scheduler has charge of the job."""
    host, _, lock = os.environ.get(_VARIABLE, "").partition(" ")

    def watch() -> None:
        with FileLock(lock).acquire(poll_interval=0.2):
            os._exit(1)

    if host == socket.gethostname() and "SLURM_JOB_ID" not in os.environ:
        threading.Thread(target=watch, daemon=True).start()
