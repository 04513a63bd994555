# The functions that give rules their files and settings, in the order of the stages.

from avgraph.benchmark.registry import entry_for


def lengths_of_all(treatment):
    name = "openings" if PAIRED_ONLY or CLASSES else "lengths"
    return f"{RESULTS}/tokens/{treatment}/{name}.parquet"


def sharded(folder, *names):
    """Name a stage's tables, or one shard's part of them, which goes once they are joined."""
    paths = {name: f"{RESULTS}/{folder}/{SHARD}{name}.parquet" for name in names}
    return {name: temp(path) if SHARD else path for name, path in paths.items()}


def graph_files(kind):
    return {name: f"{RESULTS}/graphs/{kind}/{name}.parquet" for name in ("nodes", "edges")}


def texts_to_tag(wildcards):
    paired = PAIRED_ONLY and wildcards.treatment == "paper"
    return rules.split_pairs.output.pairs if paired else []


def tokens_for_graph(wildcards):
    parsed = settings.recipe(wildcards.kind).edges == "dependency"
    return PARSES if parsed else [f"{RESULTS}/tokens/paper/tokens.parquet"]


def training_data(kind):
    lengths = f"{RESULTS}/tokens/paper/lengths.parquet"
    return graph_files(kind) | {"pairs": rules.split_pairs.output.pairs, "lengths": lengths}


def run_files(runs):
    return {key: [f"{run}/{name}" for run in runs] for key, name in RUN_FILES.items()}


def settings_of_run(wildcards):
    return PLAN.params(f"{wildcards.kind}-{wildcards.architecture}")


def exports(wildcards):
    names = [settings.export] if isinstance(settings.export, str) else settings.export
    with checking():
        return [
            f"{RESULTS}/exports/{name}/{file}"
            for file in ("model.json", "weights.safetensors")
            for name in names
            if PLAN.exported(name)
        ]


def recipes_of(cell):
    """Return what turns texts into this cell's graphs, or any cell's."""
    kinds = settings.grid.graphs if cell == "best" else [cell.partition("-")[0]]
    recipes = {kind: settings.recipe(kind).model_dump() for kind in kinds}
    return settings.select("min_tokens", recipes=recipes)


def language_corpora(wildcards):
    """Return the settings, with a digest of each corpus."""
    with checking():
        paths = settings.languages.corpora.items()
        contents = [surveyed(f"languages.corpora.{code}", path, None) for code, path in paths]
    return settings.select("languages", "seed", "min_tokens", contents=contents)


def method_code(script, wildcards):
    entry = entry_for(METHOD_NAMES[wildcards.method])
    with checking():
        return code_of(script, entry.module) + own_code_digest(entry.own_code)


def method_settings(wildcards):
    with checking():
        return settings.trial(METHOD_NAMES[wildcards.method])


def default_corpus(wildcards):
    return rules.fetch_presidents.output if CORPORA[wildcards.corpus].corpus == "presidents" else []


def case_settings(wildcards):
    paths = CORPORA[wildcards.corpus].model_dump()
    with checking():
        contents = surveyed(f"corpora.{wildcards.corpus}", **paths)
    keys = (f"benchmark.{key}" for key in ("cases", "known_texts", "training_texts"))
    return settings.select(*keys, seed=settings.split_seed, contents=contents, **paths)
