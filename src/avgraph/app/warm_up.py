"""Importing this does a job's slow first steps ahead of time, in a process that is to run jobs."""

import signal


def _warm_up() -> None:
    import avgraph.app.reading  # noqa: F401
    from avgraph.api import Verifier

    # A page loads the English model, the detector of languages, the templates and the fonts.
    doors = (f"Nobody who has opened door {n} would say that it is heavy." for n in range(40))
    Verifier.builtin().explain("A short text.", " ".join(doors))


signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server answers Ctrl-C
_warm_up()
