"""The optional groups of packages, and how to ask for them."""

from importlib.util import find_spec

from avgraph.base.errors import AvgraphError

EXTRAS = {
    "attribution": ("spacy", "transformers", "wordfreq"),
    "comparison": ("spacy", "lambdag", "posnoise"),
}


def require_extra(extra: str, what: str) -> None:
    if missing := [name for name in EXTRAS[extra] if find_spec(name) is None]:
        raise AvgraphError(
            f"{what} needs {', '.join(missing)}. In avgraph's checkout, run "
            f'pip install ".[{extra}]", or elsewhere, pip install {" ".join(missing)}'
        )


def require_whole(package: str, what: str) -> None:
    if find_spec(package) is None:
        raise AvgraphError(
            f"{what} needs {package}, which avgraph-skinny leaves out. "
            "Uninstall avgraph-skinny, and install avgraph."
        )
