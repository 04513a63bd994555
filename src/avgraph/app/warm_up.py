"""Importing this does a job's slow first steps ahead of time, in a process that is to run jobs."""

import gc
import signal


def _warm_up() -> None:
    import avgraph.app.reading  # noqa: F401
    from avgraph.api import Verifier
    from avgraph.app.examples import messages

    # A page loads the English model, the detector of languages, the templates and the fonts.
    known, questioned, *_ = messages()["Wilson"].values()
    Verifier.builtin().explain(known[:1000], questioned[:1000])
    gc.freeze()  # else each forked worker would copy all this as it collects its own garbage


signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server answers Ctrl-C
_warm_up()
