# The results folder's ledger decides which jobs are due, and what they may replace.

from avgraph.planning.jobs import check_convolutions, check_extras, claim_results
from avgraph.planning.ledger import Ledger
from avgraph.planning.reruns import prepare_results, watch

if workflow.is_main_process:
    with checking():
        ledger = Ledger(Path(RESULTS))
        ledger.restore_times()
    for stage in workflow.rules:
        watch(stage, ledger)


def trained_convolutions():
    jobs = workflow.dag.needrun_jobs()
    cells = {job.wildcards.cell for job in jobs if job.rule.name == "train_cell"}
    return {PLAN.settings_of(cell)["cell"]["convolution"] for cell in cells}


onstart:
    with checking():
        # Conda environments bring their own packages.
        if not workflow.deployment_settings.deployment_method:
            check_extras(settings, workflow.dag_settings.targets)
            check_convolutions(trained_convolutions())
        # Snakemake's own lock outlives a killed run, so the profiles turn it off.
        claim_results(Path(RESULTS))
        prepare_results(workflow, Path(RESULTS))


onsuccess:
    ledger = Ledger(Path(RESULTS))
    ledger.restore_times()
    ledger.remove_empty_folders()
