# Reads and checks the settings, and defines what every rule file uses.

import os
import sys
from pathlib import Path

ROOT = Path(workflow.current_basedir).parents[1]

# A checkout runs its own library, also inside conda environments.
if (ROOT / "src" / "avgraph").is_dir():
    sys.path.insert(0, str(ROOT / "src"))
    paths = [sys.path[0], os.getenv("PYTHONPATH")]
    os.environ.update(PYTHONPATH=os.pathsep.join(filter(None, paths)))

from avgraph.planning.config_files import merged, read_config, refuse_repeated_options
from avgraph.planning.digests import code_digest, folder_digest, own_code_digest, survey
from avgraph.planning.jobs import JOB_ENVIRONMENT, gpus_per_job
from avgraph.planning.records import Order
from avgraph.planning.reruns import checking
from avgraph.planning.runs import RunPlan
from avgraph.planning.settings import Settings

with checking():
    refuse_repeated_options(sys.argv)
    files = [ROOT / "config.yaml", Path("config.yaml"), *workflow.overwrite_configfiles]
    settings = Settings.parse(merged([*map(read_config, filter(Path.exists, files)), config]))
    RESULTS = os.path.normpath(os.path.expanduser(settings.results_dir))
    CORPUS = survey("corpus", settings.corpus, RESULTS)
    TEST_CORPUS = survey("test_corpus", settings.test_corpus, RESULTS)
    PLAN = RunPlan(settings)

CORPUS_NAME = Path(settings.corpus).expanduser().resolve().name
os.environ.update(JOB_ENVIRONMENT | os.environ)
GPUS = gpus_per_job(settings.device)
if GPUS:  # or conda would choose PyTorch's CPU build on a login node
    os.environ.setdefault("CONDA_OVERRIDE_CUDA", "12.9")


# `--resources gpu=1` counts one machine's GPUs. A cluster's scheduler hands out its own.
resource_scopes:
    gpu="local",


def order(script, *keys, more=None, context=None, weights=(), model=()):
    """Return a rule's one param. A change in these settings, or in the script's code, reruns it.

    `more` adds to the settings, and may be a function of the wildcards. `Order` explains the rest.
    """

    def of(wildcards):
        with checking():
            chosen = settings.select(*keys) | (more(wildcards) if callable(more) else more or {})
            code = code_digest(ROOT / "workflow" / "scripts" / f"{script}.py")
        return Order(
            settings=chosen,
            code=code,
            context={"results": RESULTS, "device": settings.device} | (context or {}),
            weights=[path.format(**wildcards) for path in weights],
            model=[path.format(**wildcards) for path in model],
        ).model_dump_json()

    return of


def model_files(*folders):
    return [f"{f}/{name}" for f in folders for name in ("model.json", "weights.safetensors")]


def published(tables, figures):
    """Return the files of some tables and figures."""
    return [
        f"{RESULTS}/tables/{name}.{form}" for name in tables for form in ("csv", "md", "tex")
    ] + [f"{RESULTS}/figures/{name}.{form}" for name in figures for form in ("png", "pdf")]
