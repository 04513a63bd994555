# Checks the settings, and defines what every rule file uses.

import os
import sys
from contextlib import contextmanager
from pathlib import Path

from snakemake.exceptions import WorkflowError

ROOT = Path(workflow.basedir)

# A checkout runs its own library, also inside conda environments.
if (ROOT / "src" / "avgraph").is_dir():
    sys.path.insert(0, str(ROOT / "src"))
    paths = [sys.path[0], os.getenv("PYTHONPATH")]
    os.environ.update(PYTHONPATH=os.pathsep.join(filter(None, paths)))

from avgraph.base.errors import AvgraphError, describe
from avgraph.planning.digests import code_digest, own_code_digest, survey
from avgraph.planning.jobs import JOB_ENVIRONMENT, check_extras, claim_results, gpus_per_job
from avgraph.planning.runs import RUN_FILES, RunPlan
from avgraph.planning.settings import Settings


@contextmanager
def checking():
    try:
        yield
    except (AvgraphError, OSError) as error:
        raise WorkflowError(describe(error)) from None


def surveyed(key, corpus, test_corpus):
    """Return the digest and the size of a corpus and its test corpus."""
    paths = {key: None if corpus == "presidents" else corpus, "test_corpus": test_corpus}
    digests, sizes = zip(*(survey(*item, settings.results_dir) for item in paths.items()))
    return " ".join(digests).strip() or corpus, sum(sizes)


with checking():
    settings = Settings.parse(config)
    RESULTS = os.path.normpath(os.path.expanduser(settings.results_dir))
    CORPUS_DIGEST, CORPUS_BYTES = surveyed("corpus", settings.corpus, settings.test_corpus)
    PLAN = RunPlan(settings, RESULTS)

os.environ.update(JOB_ENVIRONMENT | os.environ)
GPUS = gpus_per_job(settings.device)
if GPUS:  # or conda would choose PyTorch's CPU build on a login node
    os.environ.setdefault("CONDA_OVERRIDE_CUDA", "12.9")


def code_of(script, *modules):
    """Return a digest of the code that a script runs."""
    return code_digest(ROOT / "workflow" / "scripts" / f"{script}.py", *modules)


def uses(script, *keys, **more):
    """Return the params whose change reruns a rule: some settings, and the code that it runs."""
    return {"settings": settings.select(*keys, **more), "code": code_of(script)}


def requested_sections(wildcards):
    """Return the report's sections for this run's targets, which are unknown while parsing."""
    sections = {"all": "verification"} | {t: t for t in ("comparison", "benchmark", "attribution")}
    names = [name for target, name in sections.items() if target in workflow.dag_settings.targets]
    return [f"{RESULTS}/sections/{name}.html" for name in names or ["verification"]]


def published(tables, figures):
    """Return the files of some tables and figures."""
    return [
        f"{RESULTS}/tables/{name}.{form}" for name in tables for form in ("csv", "md", "tex")
    ] + [f"{RESULTS}/figures/{name}.{form}" for name in figures for form in ("png", "pdf")]


onstart:
    with checking():
        # Conda environments bring their own packages.
        if not workflow.deployment_settings.deployment_method:
            check_extras(settings, workflow.dag_settings.targets)
        # Snakemake's own lock outlives a killed run, so the profiles turn it off.
        claim_results(Path(RESULTS))
