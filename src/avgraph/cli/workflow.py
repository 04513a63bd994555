"""`avgraph init` and `avgraph run`."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import typer

from avgraph.base.cache import require_snakemakes_cache
from avgraph.base.errors import AvgraphError
from avgraph.base.extras import require_whole
from avgraph.base.files import digest, write_text
from avgraph.cli.terminal import say

_TAKE_PATHS = ("--configfile", "--profile")


def workflow_folder() -> Path:
    """Return the folder of the Snakefile: inside an installed package, or else the checkout."""
    package = Path(__file__).parents[1]
    return package / "_workflow" if (package / "_workflow").is_dir() else package.parents[1]


def init() -> None:
    """Write config.yaml here, with every setting explained."""
    require_whole("snakemake", "The workflow")
    if os.path.lexists("config.yaml"):
        raise AvgraphError("config.yaml is here already. Edit it, or move it away first.")
    write_text(Path("config.yaml"), (workflow_folder() / "config.yaml").read_text("utf-8"))
    say("Wrote config.yaml. Edit it if you like, then: avgraph run")


def run(context: typer.Context) -> None:
    """Run the workflow here, on all cores unless told otherwise.

    Name targets first: model, benchmark, comparison, attribution, export, prepare, or none for
    the paper's tables, the model and the report. For example:
    avgraph run model --config corpus=my-texts
    """
    require_whole("snakemake", "The workflow")
    require_snakemakes_cache()
    home = workflow_folder()
    # The overlays and profiles come with the package, so their names work outside a checkout too.
    arguments = [
        str(home / word) if _is_packaged(word) and not os.path.exists(word) else word
        for argument in context.args
        for word in (argument.split("=", 1) if argument.startswith(_TAKE_PATHS) else [argument])
    ]
    arguments = list(_with_plain_configs(arguments))
    command = [
        sys.executable,
        "-m",
        "snakemake",
        "--snakefile",
        str(home / "Snakefile"),
        *arguments,
    ]
    if sys.platform == "win32":  # there, execv returns to the prompt and loses the exit status
        raise typer.Exit(subprocess.call(command))
    os.execv(sys.executable, command)


def _is_packaged(word: str) -> bool:
    return word.startswith(("configs/", "profiles/")) and (workflow_folder() / word).exists()


def _with_plain_configs(arguments: list[str]) -> Iterator[str]:
    """Snakemake opens each `--configfile` before the workflow can, and takes only UTF-8 that holds
    a setting. So a fault is named here, and a file that it would refuse is given as JSON.
    """
    from avgraph.planning.config_files import read_config

    option = ""
    for word in arguments:
        if word.startswith("-"):
            option = word
        elif option.startswith("--configfile"):
            config = read_config(Path(word))
            if not config or not Path(word).read_bytes().isascii():
                plain = json.dumps(config, default=str)
                word = os.path.abspath(f".snakemake/configs/{digest(plain)}.json")
                write_text(Path(word), plain)
        yield word
