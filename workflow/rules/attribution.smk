# The second paper: parses and sentence vectors in shards, the variants, and the saved model.

ATTRIBUTION = f"{RESULTS}/attribution"
SHARDS = [f"{n}-of-{settings.attribution.shards}" for n in range(settings.attribution.shards)]
VECTORS = [f"{ATTRIBUTION}/vectors/{shard}.parquet" for shard in SHARDS]
FINE_TUNING = f"{ATTRIBUTION}/fine_tuning"
FINE_TUNED = [f"{FINE_TUNING}/encoder.safetensors"] * settings.attribution.network.fine_tune
TAG_STATES = f"{ATTRIBUTION}/tag_models/ordered/states.safetensors"
WHOLE_RUN = f"{ATTRIBUTION}/runs/whole/seed{settings.seed}"
DATASET = {
    "documents": rules.read_corpus.output.documents,
    "split": f"{ATTRIBUTION}/split.parquet",
    "lengths": f"{RESULTS}/tokens/plain/lengths.parquet",
}
AUTHOR_SCORES = [
    f"{ATTRIBUTION}/runs/{variant}/seed{settings.seed + offset}/scores.parquet"
    for variant in settings.attribution.variants
    for offset in range(settings.attribution.seeds)
] + [
    f"{ATTRIBUTION}/runs/{method}/seed{settings.seed}/scores.parquet"
    for method in ("character_svm", "cosine_delta", "saved_model")
]


rule parse_shard:
    """Parse one share of the texts with spaCy."""
    input:
        documents=rules.read_corpus.output.documents,
    output:
        parses=f"{RESULTS}/parses/{{shard}}-of-{{shards}}.parquet",
    log:
        f"{RESULTS}/logs/parse_shard/{{shard}}-of-{{shards}}.log",
    conda:
        "../../envs/attribution.yaml"
    params:
        order=order("parse_shard"),
    script:
        "../scripts/parse_shard.py"


rule split_texts:
    """Split each author's texts, keeping sources and near-duplicates together."""
    input:
        documents=rules.read_corpus.output.documents,
        origins=rules.read_corpus.output.origins,
        lengths=DATASET["lengths"],
    output:
        split=DATASET["split"],
        notes=f"{ATTRIBUTION}/notes.json",
    log:
        f"{RESULTS}/logs/split_texts.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order("split_texts", "attribution.split", "seed", "min_tokens"),
    script:
        "../scripts/split_texts.py"


rule pretrain_tag_model:
    """Pretrain the POS language model on the training texts, with or without word order."""
    input:
        **DATASET,
        parses=PARSES,
    output:
        weights=f"{ATTRIBUTION}/tag_models/{{order}}/weights.safetensors",
        states=f"{ATTRIBUTION}/tag_models/{{order}}/states.safetensors",
        accuracy=f"{ATTRIBUTION}/tag_models/{{order}}/accuracy.json",
    log:
        f"{RESULTS}/logs/pretrain_tag_model/{{order}}.log",
    conda:
        "../../envs/attribution.yaml"
    resources:
        gpu=GPUS,
    params:
        order=order("pretrain_tag_model", "attribution.tag_model", "seed", "min_tokens"),
    script:
        "../scripts/pretrain_tag_model.py"


rule fine_tune:
    """Train the encoder within the whole network, or go on from its checkpoint."""
    input:
        **DATASET,
        parses=PARSES,
        states=TAG_STATES,
    output:
        weights=f"{FINE_TUNING}/encoder.safetensors",
        losses=f"{FINE_TUNING}/losses.parquet",
        settings=f"{FINE_TUNING}/settings.json",
    log:
        f"{RESULTS}/logs/fine_tune.log",
    conda:
        "../../envs/attribution.yaml"
    threads: 8
    resources:
        gpu=GPUS,
    params:
        order=order(
            "fine_tune",
            "attribution.network",
            "attribution.encoder",
            "seed",
            "min_tokens",
            more=encoder_contents,
            context={"corpus_digest": CORPUS.digest},
        ),
    script:
        "../scripts/fine_tune.py"


rule encode_shard:
    """Compute the encoder's vector of each sentence in one shard."""
    input:
        documents=rules.read_corpus.output.documents,
        parses=rules.parse_shard.output.parses,
        fine_tuned=FINE_TUNED,
    output:
        vectors=f"{ATTRIBUTION}/vectors/{{shard}}-of-{{shards}}.parquet",
    log:
        f"{RESULTS}/logs/encode_shard/{{shard}}-of-{{shards}}.log",
    conda:
        "../../envs/attribution.yaml"
    resources:
        gpu=GPUS,
    params:
        order=order("encode_shard", "attribution.encoder", more=encoder_contents),
    script:
        "../scripts/encode_shard.py"


rule train_variant:
    """Train one variant of the network with one seed, or go on from its checkpoint."""
    input:
        **DATASET,
        parses=PARSES,
        vectors=VECTORS,
        states=lambda wildcards: expand(
            rules.pretrain_tag_model.output.states,
            order="unordered" if wildcards.variant == "no_word_order" else "ordered",
        ),
    output:
        scores=f"{ATTRIBUTION}/runs/{{variant}}/seed{{seed}}/scores.parquet",
        losses=f"{ATTRIBUTION}/runs/{{variant}}/seed{{seed}}/losses.parquet",
        attention=f"{ATTRIBUTION}/runs/{{variant}}/seed{{seed}}/attention.parquet",
        settings=f"{ATTRIBUTION}/runs/{{variant}}/seed{{seed}}/settings.json",
        weights=f"{ATTRIBUTION}/runs/{{variant}}/seed{{seed}}/weights.safetensors",
    log:
        f"{RESULTS}/logs/train_variant/{{variant}}/seed{{seed}}.log",
    wildcard_constraints:
        variant="whole|semantic|syntactic|no_[a-z_]+|tags_and_trees|pooled_tags",
    conda:
        "../../envs/attribution.yaml"
    resources:
        gpu=GPUS,
    params:
        order=order(
            "train_variant",
            "attribution.network",
            "attribution.encoder",
            "min_tokens",
            more=encoder_contents,
            context={"corpus_digest": CORPUS.digest},
        ),
    script:
        "../scripts/train_variant.py"


rule run_baseline:
    """Attribute the test texts with a simple method."""
    input:
        **DATASET,
    output:
        scores=f"{ATTRIBUTION}/runs/{{baseline}}/seed{settings.seed}/scores.parquet",
    log:
        f"{RESULTS}/logs/run_baseline/{{baseline}}.log",
    wildcard_constraints:
        baseline="character_svm|cosine_delta",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order("run_baseline", "min_tokens"),
    script:
        "../scripts/run_baseline.py"


rule build_attribution_model:
    """Fuse the whole network with n-gram evidence, test that, and save it."""
    input:
        **DATASET,
        origins=rules.read_corpus.output.origins,
        tokens=f"{RESULTS}/tokens/plain/tokens.parquet",
        parses=PARSES,
        vectors=VECTORS,
        states=TAG_STATES,
        tag_weights=f"{ATTRIBUTION}/tag_models/ordered/weights.safetensors",
        scores=f"{WHOLE_RUN}/scores.parquet",
        losses=f"{WHOLE_RUN}/losses.parquet",
        fine_tuned=FINE_TUNED,
    output:
        tested=f"{ATTRIBUTION}/runs/saved_model/seed{settings.seed}/scores.parquet",
    log:
        f"{RESULTS}/logs/build_attribution_model.log",
    conda:
        "../../envs/attribution.yaml"
    resources:
        gpu=GPUS,
    params:
        order=order(
            "build_attribution_model",
            "attribution.network",
            "attribution.encoder",
            "attribution.tag_model",
            "seed",
            "min_tokens",
            more=encoder_contents,
            model=[*model_files("attribution/model"), "attribution/model/encoder"],
        ),
    script:
        "../scripts/build_attribution_model.py"


rule score_attribution:
    """Write the accuracy and macro F1 of every method."""
    input:
        documents=DATASET["documents"],
        split=DATASET["split"],
        scores=AUTHOR_SCORES,
    output:
        metrics=f"{ATTRIBUTION}/metrics.parquet",
    log:
        f"{RESULTS}/logs/score_attribution.log",
    conda:
        "../../envs/avgraph.yaml"
    params:
        order=order("score_attribution"),
    script:
        "../scripts/score_attribution.py"
