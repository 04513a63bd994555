# Checks the settings, and defines what every rule file uses.

import os
import sys
from pathlib import Path

from snakemake.exceptions import WorkflowError

ROOT = Path(workflow.basedir)

# A checkout runs its own library, also inside conda environments.
if (ROOT / "src" / "avgraph").is_dir():
    sys.path.insert(0, str(ROOT / "src"))
    paths = [sys.path[0], os.getenv("PYTHONPATH")]
    os.environ.update(PYTHONPATH=os.pathsep.join(filter(None, paths)))

from avgraph.base.errors import AvgraphError, describe
from avgraph.planning.digests import code_digest, corpus_digest
from avgraph.planning.jobs import JOB_ENVIRONMENT, check_extras, claim_results, gpus_per_job
from avgraph.planning.settings import Settings

try:
    settings = Settings.parse(config)
    OWN_CORPUS = None if settings.corpus == "presidents" else settings.corpus
    CORPUS_DIGESTS = [
        corpus_digest("corpus", OWN_CORPUS, settings.results_dir),
        corpus_digest("test_corpus", settings.test_corpus, settings.results_dir),
    ]
except (AvgraphError, OSError) as error:
    raise WorkflowError(describe(error)) from None

os.environ.update(JOB_ENVIRONMENT | os.environ)
RESULTS = os.path.normpath(os.path.expanduser(settings.results_dir))
GPUS = gpus_per_job(settings.device)


def code_of(script, *modules):
    """Return a digest of the code that a script runs."""
    return code_digest(ROOT / "workflow" / "scripts" / f"{script}.py", *modules)


def uses(script, *keys):
    """Return the params whose change reruns a rule: some settings, and the code that it runs."""
    return {"settings": settings.select(*keys), "code": code_of(script)}


def requested_sections(wildcards):
    """Return the report's sections for this run's targets, which are unknown while parsing."""
    sections = {"all": "verification", "comparison": "comparison", "attribution": "attribution"}
    names = [name for target, name in sections.items() if target in workflow.dag_settings.targets]
    return [f"{RESULTS}/sections/{name}.html" for name in names or ["verification"]]


def published(tables, figures):
    """Return the files of some tables and figures."""
    return [
        f"{RESULTS}/tables/{name}.{form}" for name in tables for form in ("csv", "md", "tex")
    ] + [f"{RESULTS}/figures/{name}.{form}" for name in figures for form in ("png", "pdf")]


onstart:
    try:
        # Conda environments bring their own packages.
        if not workflow.deployment_settings.deployment_method:
            check_extras(settings, workflow.dag_settings.targets)
        # Snakemake's own lock outlives a killed run, so the profiles turn it off.
        claim_results(Path(RESULTS))
    except (AvgraphError, OSError) as error:
        raise WorkflowError(describe(error)) from None
