"""Time avgraph's training step and tagger beside the stock ones, and write the ratios as JSON.

Both sides of a ratio take turns on the same batches, in one process and on one thread.
"""

import argparse
import os
import platform
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from avgraph import tables
from avgraph.devices import computing_on
from avgraph.files import write_json
from avgraph.labels import REDUCED_LABELS
from avgraph.language.nltk_data import nltk_tagger
from avgraph.optimiser import Adam
from avgraph.planning import JOB_ENVIRONMENT
from avgraph.settings import Cell, Widths
from avgraph.siamese.network import CONVOLUTIONS, SiameseNetwork
from avgraph.siamese.packing import GraphArrays
from avgraph.siamese.reference import ReferenceNetwork, batch_pairs, data_objects
from avgraph.siamese.training import pack, take_step
from avgraph.tokens.perceptron import load_perceptron
from avgraph.tokens.tokenizer import tokenize

PAIRS, WARM_UP = 256, 3
# Both sides run as a workflow job does.
ENVIRONMENT = JOB_ENVIRONMENT | {f"{pool}_NUM_THREADS": "1" for pool in ("OMP", "OPENBLAS", "MKL")}


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    if torch.cuda.is_initialized():
        torch.cuda.synchronize()
    return time.perf_counter() - start


def time_steps(results: Path, cell: Cell, steps: int, device: torch.device) -> dict[str, float]:
    """Return the median milliseconds of a step: batching, forward, backward and Adam."""
    folder = results / "graphs" / cell.graph
    graphs = GraphArrays.read(folder / "nodes.parquet", folder / "edges.parquet")
    numbers = {doc_id: number for number, doc_id in enumerate(graphs.doc_ids)}
    rows = [row for row in tables.read_rows(results / "splits/pairs.parquet") if row[0] == "train"]
    pairs = np.array([(numbers[a], numbers[b]) for _, a, b, _ in rows])
    same = torch.tensor([row[3] for row in rows], dtype=torch.float32, device=device)

    ours, stock = (kind(cell, Widths()).to(device) for kind in (SiameseNetwork, ReferenceNetwork))
    stock.load_state_dict(ours.state_dict())
    our_adam, stock_adam = Adam(ours.parameters()), torch.optim.Adam(stock.parameters(), fused=True)
    packed, data = pack(graphs, cell, device), [graph.to(device) for graph in data_objects(graphs)]

    def stock_step(batch: np.ndarray) -> None:
        loss = binary_cross_entropy_with_logits(stock(batch_pairs(data, pairs[batch])), same[batch])
        stock_adam.zero_grad()
        loss.backward()
        stock_adam.step()

    def our_step(batch: np.ndarray) -> None:
        take_step(ours, our_adam, packed, pairs[batch], same[batch])

    generator = np.random.default_rng(0)
    batches = [generator.permutation(len(pairs))[:PAIRS] for _ in range(WARM_UP + steps)]
    times = [(seconds(stock_step, batch), seconds(our_step, batch)) for batch in batches]
    stock_ms, our_ms = 1000 * np.median(times[WARM_UP:], axis=0)
    return {"stock_ms": stock_ms, "avgraph_ms": our_ms, "speed_up": stock_ms / our_ms}


def time_tagging(results: Path) -> dict[str, float]:
    documents = tables.read_rows(results / "corpus/documents.parquet", "text")
    texts = [tokenize(text).words for (text,) in documents]
    stock, ours = nltk_tagger(), load_perceptron()
    names = np.array(ours.tags, dtype=object)
    expected: list[list[tuple[str, str]]] = []
    found: list[list[str]] = []
    stock_seconds = seconds(lambda: expected.extend(stock.tag(words) for words in texts))
    our_seconds = seconds(lambda: found.extend(names[tags].tolist() for tags in ours.tag(texts)))
    if found != [[tag for _, tag in text] for text in expected]:
        raise SystemExit("The tags differ from NLTK's, so the time would mean nothing.")
    return {
        "tokens": sum(map(len, texts)),
        "stock_seconds": stock_seconds,
        "avgraph_seconds": our_seconds,
        "speed_up": stock_seconds / our_seconds,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="a results folder, after `snakemake prepare`")
    parser.add_argument("output", type=Path, help="the JSON file to write")
    parser.add_argument("--steps", type=int, default=20)
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    options = parser.parse_args()
    if not ENVIRONMENT.items() <= os.environ.items():  # it is read only when a process starts
        os.execve(sys.executable, sys.orig_argv, os.environ | ENVIRONMENT)
    details = {"tagging": time_tagging(options.results)}
    ratios = {"tagging": details["tagging"]["speed_up"]}
    with computing_on(options.device, "training.batch_size") as device:
        for kind in REDUCED_LABELS:
            cells = [Cell(graph=kind, convolution=name, layers=2) for name in CONVOLUTIONS]
            for cell in cells:
                details[cell.name] = time_steps(options.results, cell, options.steps, device)
                print(cell.name, {key: round(float(x), 1) for key, x in details[cell.name].items()})
            speed_ups = [details[cell.name]["speed_up"] for cell in cells]
            ratios[f"train_{kind}"] = statistics.geometric_mean(speed_ups)
    machine = {"machine": platform.machine(), "device": options.device, "torch": torch.__version__}
    write_json(options.output, ratios | {"details": details, "setup": machine})
    print(", ".join(f"{name} {ratio:.1f}x" for name, ratio in ratios.items()))


if __name__ == "__main__":
    main()
