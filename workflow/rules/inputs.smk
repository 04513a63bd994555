# The functions that give rules their files and settings, in the order of the stages.

from avgraph.base.errors import AvgraphError
from avgraph.base.files import file_sha256
from avgraph.benchmark.registry import METHODS, by_file_name, entry_for
from avgraph.planning.digests import front_digest
from avgraph.training.settings import calibration_tables


def lengths_of_all(treatment):
    name = "openings" if PAIRED_ONLY or CLASSES else "lengths"
    return f"{RESULTS}/tokens/{treatment}/{name}.parquet"


def sharded(folder, *names):
    """Name a stage's tables, or one shard's part of them, which goes once they are joined."""
    paths = {name: f"{RESULTS}/{folder}/{SHARD}{name}.parquet" for name in names}
    return {name: temp(path) if SHARD else path for name, path in paths.items()}


def split_settings(wildcards):
    listed = settings.split.pairs
    if listed and not Path(listed).expanduser().is_file():
        raise AvgraphError(f"Setting `split.pairs`: there is no file {listed}.")
    contents = listed and file_sha256(Path(listed).expanduser())
    return {"seed": settings.split_seed, "pairs_contents": contents}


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


def graph_tables(kinds, name):
    return [f"{RESULTS}/graphs/{kind}/{name}.parquet" for kind in kinds]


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


def calibration_contents(wildcards):
    paths = settings.calibration.model_dump().items()
    return {f"{key}_contents": survey(f"calibration.{key}", p, RESULTS).digest for key, p in paths}


def sequence_contents(wildcards):
    paths = [*settings.sequence.corpora, settings.sequence.threads]
    if len(paths) < 2 or not all(paths):
        raise AvgraphError(
            "The target `sequence` needs `sequence.corpora` and `sequence.threads`, as "
            "configs/builtin.yaml gives them."
        )
    return {"contents": [survey("sequence", path, RESULTS).digest for path in paths]}


def trials_of_each_kind(wildcards):
    with checking():
        kinds = calibration_tables(settings.calibration.corpora)
    return expand(rules.run_trials.output.trials, corpus=kinds)


def encoder_contents(wildcards):
    return {"encoder_contents": folder_digest(settings.attribution.encoder.name)}


def development_contents(wildcards):
    if not Path(settings.development_data or os.devnull).expanduser().is_dir():
        raise AvgraphError("The target `data` needs the setting `development_data`: a folder.")
    return {"contents": folder_digest(settings.development_data)}


def default_corpus(wildcards):
    return rules.fetch_presidents.output if CORPORA[wildcards.corpus].corpus == "presidents" else []


def corpus_contents(wildcards):
    paths = CORPUS_PATHS[wildcards.corpus].values()
    columns = CORPORA[wildcards.corpus].columns
    return {
        "contents": [survey(f"corpora.{wildcards.corpus}", path, RESULTS).digest for path in paths],
        "columns": settings.columns if columns is None else columns,
    }


def stored_corpora(wildcards):
    study = STUDIES[wildcards.study]
    return {
        "texts": f"{LEADERBOARD}/{study.corpus}/texts.parquet",
        "given": f"{LEADERBOARD}/{study.corpus}/given.parquet",
        "lenders": [f"{LEADERBOARD}/{name}/texts.parquet" for name in study.lenders],
    }


def design_settings(wildcards):
    study = STUDIES[wildcards.study]
    design = study.design.model_dump(mode="json", exclude={"methods", "corpora"})
    return {"corpus": study.corpus, "design": design, "seed": settings.split_seed}


def trial_of(wildcards):
    """Return a job's method and its trial. A job of `comparison` has no study."""
    study = STUDIES.get(wildcards.get("study"))
    if not study:
        method = by_file_name(settings.comparison.methods)[wildcards.method]
        return method, settings.trial(method) | {"corpus": "the corpus", "design": "comparison"}
    method = by_file_name(study.design.methods)[wildcards.method]
    names = {"corpus": study.corpus, "design": study.design.name}
    return method, settings.trial(method, study.design.task) | names


def method_settings(wildcards):
    method, trial = trial_of(wildcards)
    entry = entry_for(method.method, trial["task"])
    model = trial["arguments"].get("model")
    return {
        "trial": trial,
        "method_code": code_digest(ROOT / "workflow/scripts/job.py", entry.module),
        "own_code": own_code_digest(entry.own_code),
        "model_contents": folder_digest(model) if isinstance(model, str) else None,
    }


def method_and_front(wildcards):
    """A verifier's measures are kept for as long as its front end stays the same."""
    chosen = method_settings(wildcards)
    target = chosen["trial"]["target"].partition(":")[0]
    if target != METHODS["builtin"].module:
        return chosen
    model = str(chosen["trial"]["arguments"].get("model"))
    return chosen | {"front": front_digest(ROOT / "workflow/scripts/job.py", target, model)}


def method_gpus(wildcards):
    return GPUS if trial_of(wildcards)[1]["gpu"] else 0


def benchmark_answers(wildcards):
    return [
        f"{LEADERBOARD}/{name}/answers/{method}.parquet"
        for name, study in STUDIES.items()
        for method in by_file_name(study.design.methods)
    ]


def benchmark_outputs():
    designs = settings.benchmark.designs
    tables, figures = [], []
    if any(design.task == "verify" for design in designs):
        tables += ["benchmark", "benchmark_summary", "benchmark_differences"]
        figures.append("benchmark_verdicts")
    if any(design.task != "verify" for design in designs):
        tables.append("benchmark_questions")
    if any(design.curve for design in designs):
        figures.append("benchmark_curves")
    return published(tables, figures)


def benchmark_settings(wildcards):
    designs = settings.benchmark.whole_designs()
    return {
        "designs": [design.model_dump(mode="json", exclude_defaults=True) for design in designs],
        "data": {name: corpus.standing() for name, corpus in CORPORA.items()},
    }


def requested_sections(wildcards):
    """Return the report's sections for this run's targets, which are unknown while parsing."""
    sections = {"all": "verification"} | {t: t for t in ("comparison", "benchmark", "attribution")}
    names = [name for target, name in sections.items() if target in workflow.dag_settings.targets]
    # With `corpora`, the benchmark does not read `corpus`.
    if names != ["benchmark"] or not settings.corpora:
        names = ["corpus", *(names or ["verification"])]
    return [f"{RESULTS}/sections/{name}.html" for name in names]
