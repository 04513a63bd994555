# The functions that give rules their files and settings, in the order of the stages.

from avgraph.benchmark.registry import entry_for


def lengths_of_all(treatment):
    name = "openings" if PAIRED_ONLY or CLASSES else "lengths"
    return f"{RESULTS}/tokens/{treatment}/{name}.parquet"


def sharded(folder, *names):
    """Name a stage's tables, or one shard's part of them, which goes once they are joined."""
    paths = {name: f"{RESULTS}/{folder}/{SHARD}{name}.parquet" for name in names}
    return {name: temp(path) if SHARD else path for name, path in paths.items()}


def texts_to_tag(wildcards):
    paired = PAIRED_ONLY and wildcards.treatment == "paper"
    return rules.split_pairs.output.pairs if paired else []


def tokens_for_graph(wildcards):
    with checking():
        parsed = settings.recipe(wildcards.kind).edges == "dependency"
    return PARSES if parsed else [f"{RESULTS}/tokens/paper/tokens.parquet"]


def graph_settings(wildcards):
    return {"recipe": settings.recipe(wildcards.kind).model_dump(), "shards": TEXT_SHARDS}


def training_data(kind):
    return {
        "nodes": f"{RESULTS}/graphs/{kind}/nodes.parquet",
        "edges": f"{RESULTS}/graphs/{kind}/edges.parquet",
        "pairs": rules.split_pairs.output.pairs,
        "lengths": f"{RESULTS}/tokens/paper/lengths.parquet",
    }


def data_of_run(wildcards):
    return training_data(wildcards.cell.partition("-")[0])


def settings_of_run(wildcards):
    return PLAN.settings_of(wildcards.cell) | {"seed": int(wildcards.seed)}


def predictions_of(runs):
    return [f"{RESULTS}/runs/{run}/predictions.parquet" for run in runs]


def exports(wildcards):
    names = [settings.export] if isinstance(settings.export, str) else settings.export
    return expand(rules.export_cell.output.done, cell=names)


def exported_runs(wildcards):
    with checking():
        return predictions_of(PLAN.exported(wildcards.cell))


def recipes(cell):
    """Return what turns texts into this cell's graphs, or any cell's."""
    kinds = settings.grid.graphs if cell == "best" else [cell.partition("-")[0]]
    return {"recipes": {kind: settings.recipe(kind).model_dump() for kind in kinds}}


def language_corpora(wildcards):
    paths = settings.languages.corpora.items()
    surveys = {code: survey(f"languages.corpora.{code}", path, RESULTS) for code, path in paths}
    return {"contents": {code: found.digest for code, found in surveys.items()}}


def encoder_contents(wildcards):
    return {"encoder_contents": encoder_digest(settings.attribution.encoder.name)}


def method_settings(wildcards):
    name = METHOD_NAMES[wildcards.method]
    entry = entry_for(name)
    code = code_digest(ROOT / "workflow/scripts/job.py", entry.module) + own_code_digest(
        entry.own_code
    )
    return settings.trial(name) | {"method_code": code}


def default_corpus(wildcards):
    return rules.fetch_presidents.output if CORPORA[wildcards.corpus].corpus == "presidents" else []


def case_settings(wildcards):
    paths = CORPORA[wildcards.corpus].model_dump().values()
    contents = [survey(f"corpora.{wildcards.corpus}", path, RESULTS).digest for path in paths]
    return {"seed": settings.split_seed, "contents": contents}


def requested_sections(wildcards):
    """Return the report's sections for this run's targets, which are unknown while parsing."""
    sections = {"all": "verification"} | {t: t for t in ("comparison", "benchmark", "attribution")}
    names = [name for target, name in sections.items() if target in workflow.dag_settings.targets]
    # With `corpora`, the benchmark does not read `corpus`.
    if names != ["benchmark"] or not settings.corpora:
        names = ["corpus", *(names or ["verification"])]
    return [f"{RESULTS}/sections/{name}.html" for name in names]
