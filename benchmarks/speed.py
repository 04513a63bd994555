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
from unittest.mock import patch

import numpy as np
import torch
from plain_kernels import PLAIN
from torch.nn.functional import binary_cross_entropy_with_logits

from avgraph.base.files import write_json
from avgraph.corpus import tables
from avgraph.lang.english.nltk_data import nltk_tagger
from avgraph.lang.english.standard_tagger import load_perceptron
from avgraph.lang.english.tokenizer import tokenize
from avgraph.lang.labels import REDUCED_LABELS
from avgraph.papers.siamese.network import CONVOLUTIONS, SiameseNetwork
from avgraph.papers.siamese.packing import GraphArrays
from avgraph.papers.siamese.settings import Cell, Widths
from avgraph.papers.siamese.training import pack, take_step
from avgraph.planning.jobs import JOB_ENVIRONMENT
from avgraph.training.devices import computing_on

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from stock_pyg import ReferenceNetwork, batch_pairs, data_objects

PAIRS, WARM_UP = 256, 3
# Both sides run as a workflow job does.
ENVIRONMENT = JOB_ENVIRONMENT | {f"{pool}_NUM_THREADS": "1" for pool in ("OMP", "OPENBLAS", "MKL")}


def seconds(work: Callable[..., object], *arguments: object) -> float:
    """Return the processor's time, which other programs disturb least, or a GPU's by the clock."""
    on_gpu = torch.cuda.is_initialized()
    clock = time.perf_counter if on_gpu else time.process_time
    start = clock()
    work(*arguments)
    if on_gpu:
        torch.cuda.synchronize()
    return clock() - start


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
    our_adam, stock_adam = (torch.optim.Adam(n.parameters(), fused=True) for n in (ours, stock))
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
    found = {"stock_ms": stock_ms, "avgraph_ms": our_ms, "speed_up": stock_ms / our_ms}

    def step_without(kernel: str, batch: np.ndarray) -> None:
        with patch(f"avgraph.papers.siamese.{kernel}.apply", PLAIN[kernel]):
            our_step(batch)

    for kernel in PLAIN if cell.graph == "med" else ():
        slowing = [seconds(step_without, kernel, b) / seconds(our_step, b) for b in batches]
        found[kernel] = np.median(slowing[WARM_UP:])
    return found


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
                print(cell.name, {key: round(float(x), 2) for key, x in details[cell.name].items()})
            speed_ups = [details[cell.name]["speed_up"] for cell in cells]
            ratios[f"train_{kind}"] = statistics.geometric_mean(speed_ups)
    gains = {
        kernel: statistics.geometric_mean(d[kernel] for d in details.values() if kernel in d)
        for kernel in PLAIN
    }
    machine = {"machine": platform.machine(), "device": options.device, "torch": torch.__version__}
    write_json(options.output, ratios | {"kernels": gains, "details": details, "setup": machine})
    print(", ".join(f"{name} {ratio:.2f}x" for name, ratio in (ratios | gains).items()))


if __name__ == "__main__":
    main()
