"""The syntactic graph network of Zhang and Erlebacher, and its variants."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch_geometric.nn import GINEConv
from torch_geometric.utils import scatter, to_dense_batch

from avgraph.papers.poster.forest import HIGHEST_BAND, LONGEST_WORD, Forest, starts, windows
from avgraph.papers.poster.settings import SyntaxNetworkSettings


@dataclass(frozen=True)
class Parts:
    """What a variant has."""

    semantic: bool = True
    syntactic: bool = True
    intra_sentence: bool = True
    inter_sentence: bool = True
    word_order: bool = True
    word_length: bool = True
    word_frequency: bool = True
    dependency_type: bool = True
    sentence_order: bool = True
    word_layers: bool = True  # learnt ones, between a word's POS state and the pooling

    @classmethod
    def of(cls, variant: str) -> "Parts":
        but_tags = ["semantic", "word_length", "word_frequency"]
        lacking = {
            "whole": [],
            "semantic": ["syntactic"],
            "syntactic": ["semantic"],
            "no_intra_sentence": ["semantic", "intra_sentence"],
            "tags_and_trees": but_tags,
            "pooled_tags": [*but_tags, "intra_sentence", "word_layers"],
        }.get(variant, [variant.removeprefix("no_")])
        return cls(**dict.fromkeys(lacking, False))


@dataclass(frozen=True)
class Sizes:
    """What the data decide."""

    authors: int
    relations: int
    state_width: int
    vector_width: int


class TreeNetwork(nn.Module):
    """Messages pass up and down each dependency tree. Mean and max pooling sum a sentence up."""

    def __init__(self, sizes: Sizes, settings: SyntaxNetworkSettings, parts: Parts) -> None:
        super().__init__()
        width, self.parts = settings.tree_width, parts
        self.states = nn.Linear(sizes.state_width, width)
        self.lengths = nn.Embedding(LONGEST_WORD + 1, width)
        self.bands = nn.Embedding(HIGHEST_BAND + 1, width)
        self.relations = nn.Embedding(2 * (sizes.relations + 1), width)  # one for each direction
        self.convolutions = nn.ModuleList(
            GINEConv(nn.Sequential(nn.Linear(width, width), nn.BatchNorm1d(width), nn.ReLU()))
            for _ in range(settings.tree_layers * parts.intra_sentence)
        )
        self.widen = nn.Sequential(nn.Linear(width, 2 * width), nn.ReLU())
        self.width = 4 * width if parts.word_layers else 2 * sizes.state_width

    def forward(self, forest: Forest) -> Tensor:
        """Return [sentences, width]."""
        x = self._words(forest) if self.parts.word_layers else forest.states.float()
        sentence = torch.repeat_interleave(forest.sizes)
        words = torch.arange(len(x), device=x.device)
        highest = nn.functional.embedding_bag(words, x, starts(forest.sizes), mode="max")
        return torch.cat([scatter(x, sentence, reduce="mean"), highest], dim=1)

    def _words(self, forest: Forest) -> Tensor:
        x = self.states(forest.states.float())
        if self.parts.word_length:
            x = x + _look_up(self.lengths, forest.lengths)
        if self.parts.word_frequency:
            x = x + _look_up(self.bands, forest.bands)
        dependants = forest.heads.nonzero()[:, 0]
        upward = torch.stack([dependants, dependants + forest.heads[dependants]])
        edge_index = torch.cat([upward, upward.flip(0)], dim=1)
        relations = forest.relations[dependants] * self.parts.dependency_type
        edge_attr = _look_up(self.relations, torch.cat([2 * relations, 2 * relations + 1]))
        for convolution in self.convolutions:
            x = x + convolution(x, edge_index, edge_attr)
        return self.widen(x)


def _look_up(table: nn.Embedding, numbers: Tensor) -> Tensor:
    return table.weight.index_select(0, numbers.long())


class SentenceAttention(nn.Module):
    """One transformer layer over the sentences of a text, a window at a time."""

    def __init__(self, settings: SyntaxNetworkSettings, sentence_order: bool) -> None:
        super().__init__()
        width, self.window, self.sentence_order = settings.width, settings.window, sentence_order
        self.positions = nn.Embedding(self.window, width)
        nn.init.normal_(self.positions.weight, std=0.1)
        self.norm = nn.LayerNorm(width)
        self.attention = nn.MultiheadAttention(width, 4, batch_first=True)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, width), nn.GELU(), nn.Linear(width, width)
        )
        self.dropout = nn.Dropout(settings.dropout)

    def forward(self, x: Tensor, forest: Forest) -> tuple[Tensor, Tensor]:
        """Return the sentences' new vectors, and the attention [windows, sentences, sentences]."""
        if self.sentence_order:
            x = x + self.positions(forest.positions % self.window)
        keys = None if self.sentence_order else x.detach().sum(1)
        order, window = windows(forest.counts, self.window, keys)
        dense, present = to_dense_batch(self.norm(x)[order], window)
        attended, weights = self.attention(dense, dense, dense, key_padding_mask=~present)
        x = x + self.dropout(attended[present][order.argsort()])
        return x + self.dropout(self.feed_forward(x)), weights


class SyntaxNetwork(nn.Module):
    def __init__(self, sizes: Sizes, settings: SyntaxNetworkSettings, parts: Parts) -> None:
        super().__init__()
        self.parts = parts
        self.trees = TreeNetwork(sizes, settings, parts)
        joined = self.trees.width * parts.syntactic + sizes.vector_width * parts.semantic
        self.join = nn.Sequential(
            nn.BatchNorm1d(joined, affine=False),
            nn.Dropout(settings.dropout),
            nn.Linear(joined, settings.width),
            nn.GELU(),
        )
        self.sentences = SentenceAttention(settings, parts.sentence_order)
        self.classifier = nn.Linear(settings.width, sizes.authors)
        # The encoder's vectors fit the training texts within a few epochs, and then leave the
        # trees nothing to learn from. So in training the trees must also name the author alone.
        self.tree_classifier = nn.Sequential(
            nn.BatchNorm1d(self.trees.width, affine=False),
            nn.Linear(self.trees.width, sizes.authors),
        )

    def forward(self, forest: Forest) -> "Reading":
        text = torch.repeat_interleave(forest.counts)
        halves, tree_logits, attention = [], None, None
        if self.parts.syntactic:
            halves.append(self.trees(forest))
            tree_logits = scatter(self.tree_classifier(halves[0]), text, reduce="mean")
        if self.parts.semantic:
            halves.append(forest.vectors)
        x = self.join(torch.cat(halves, dim=1))
        if self.parts.inter_sentence:
            x, attention = self.sentences(x, forest)
        return Reading(self.classifier(scatter(x, text, reduce="mean")), tree_logits, attention)


@dataclass(frozen=True)
class Reading:
    logits: Tensor  # [texts, authors]
    tree_logits: Tensor | None
    attention: Tensor | None
