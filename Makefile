PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: run test test-slow lint bench measure setup

run: setup
	$(BIN)/snakemake --cores all --resources gpu=1

test: lint
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

test-slow: setup
	$(BIN)/pytest --numprocesses 2 -m slow

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	PATH="$(CURDIR)/$(BIN):$$PATH" snakefmt --check Snakefile workflow/rules
	$(BIN)/snakemake --lint

bench: setup
	$(BIN)/snakemake prepare --config corpus=presidents results_dir=results/benchmark
	$(BIN)/python benchmarks/speed.py results/benchmark results/benchmark.json

# The experiments behind the docs' tables. Each also runs alone, as `make measure-english`.
measure: $(addprefix measure-,english harder traps altered questions segment cluster languages public benchmark)

measure-english measure-harder measure-traps measure-questions measure-segment measure-cluster \
	measure-benchmark: \
	KINDS := configs/kinds.yaml

measure-%: setup
	$(BIN)/snakemake benchmark --configfile $(KINDS) configs/$*.yaml
	$(BIN)/python docs/write_tables.py README.md docs/*.md

setup: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --constraint constraints.txt --editable ".[attribution,comparison,slurm,dev]"
	touch $@
