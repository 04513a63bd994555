"""Time fine-tuning on a few texts of a corpus, in word pieces a second of processor time."""

import argparse
import random
import time
from dataclasses import replace
from pathlib import Path

import torch

from avgraph.papers.poster.encoder import SentenceEncoder
from avgraph.papers.poster.forest import Inventory, forests
from avgraph.papers.poster.network import Parts, Sizes
from avgraph.papers.poster.parses import parse
from avgraph.papers.poster.settings import SyntaxNetworkSettings, TagModelSettings
from avgraph.papers.poster.training import Reader, Training


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder of AUTHOR/*.txt")
    parser.add_argument("encoder")
    parser.add_argument("precision", choices=["float32", "bfloat16"])
    parser.add_argument("--steps", type=int, default=3)
    options = parser.parse_args()
    torch.set_num_threads(1)
    settings = SyntaxNetworkSettings(epochs=1)
    files = sorted(options.corpus.glob("*/*.txt"))
    files = random.Random(0).sample(files, options.steps * settings.batch_size)
    texts = {str(file): file.read_text("utf-8") for file in files}
    parses = parse(list(texts.items()))
    inventory, width = Inventory.of(parses), TagModelSettings().width
    parsed = forests(parses, inventory, texts).values()
    parsed = [replace(text, states=torch.randn(len(text.tags), width)) for text in parsed]

    encoder, seen = SentenceEncoder(options.encoder), []
    encoder.register_forward_pre_hook(lambda _, arguments: seen.extend(arguments[0]))
    sizes = Sizes(2, len(inventory.relations), width, encoder.width)
    torch.manual_seed(0)
    reader = Reader(sizes, settings, Parts(), encoder, options.precision)
    start = time.process_time()
    Training(reader, (parsed, torch.arange(len(parsed)) % 2)).fit()
    seconds = time.process_time() - start
    pieces = sum(map(len, encoder.tokenizer(seen)["input_ids"]))
    print(f"{pieces:,} pieces in {seconds:.1f} s: {pieces / seconds:,.0f} a second")


if __name__ == "__main__":
    main()
