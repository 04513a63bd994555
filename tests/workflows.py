"""Real Snakemake runs on a made-up corpus, in a folder of their own."""

import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

from samples import documents, write_jsonl

ROOT = Path(__file__).parents[1]
SNAKEMAKE = [sys.executable, "-m", "snakemake", "--snakefile", ROOT / "Snakefile", "--cores", "2"]
TINY = {
    "corpus": "my corpüs.jsonl",
    "grid": {
        "graphs": ["short"],
        "seeds": 1,
        "convolutions": ["LEConv"],
        "layers": [2],
        "pool_layers": [2],
        "class_layers": [2],
    },
    "training": {"epochs": 2},
    "verifier": {"network_steps": 2, "folds": 2},
}


def new_project(folder, **settings):
    names = {"author00": "<script>=1+1 50%_& $x$"}
    rows = [
        row | {"author": names.get(row["author"], row["author"])} for row in documents(10, 6, 12)
    ]
    write_jsonl(folder / TINY["corpus"], rows)
    configure(folder, **settings)
    return folder


def configure(folder, **settings):
    merged = {k: TINY[k] | v if isinstance(TINY.get(k), dict) else v for k, v in settings.items()}
    (folder / "config.yaml").write_text(json.dumps(TINY | merged))


def snakemake(folder, *arguments, succeeds=True):
    command = [*SNAKEMAKE, *arguments]
    done = subprocess.run(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    assert (done.returncode == 0) == succeeds, done.stdout[-6000:]
    return done.stdout


def jobs(folder, *arguments):
    """Run, and return how many jobs of each rule that took."""
    rules = re.findall(r"^(?:local)?rule (\w+):", snakemake(folder, *arguments), re.MULTILINE)
    return Counter(rule for rule in rules if rule != "all")


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE
    )
