"""Where the `avgraph` command starts. It imports little, to catch Ctrl-C from the first."""

import os
import signal
import sys

INTERRUPTED = 130


def start() -> None:
    interrupts = []

    def interrupt(number: int, frame: object) -> None:
        interrupts.append(number)
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:  # as it is in a background job
        signal.signal(signal.SIGINT, interrupt)
    try:
        _replace_closed_streams()
        from avgraph.cli.main import main

        main()
    except BaseException:
        if interrupts:  # a library that is being imported may turn it into any error
            sys.exit(INTERRUPTED)
        raise
    finally:
        _drop_unwritable_output()


def _replace_closed_streams() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115


def _drop_unwritable_output() -> None:
    """Every line is flushed, so the failure is reported. Python would meet it again as it ends."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


if __name__ == "__main__":
    start()
