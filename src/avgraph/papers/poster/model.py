"""The saved attribution model: the whole network, fused with n-gram evidence."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
import torch

from avgraph.base.errors import AvgraphError
from avgraph.base.files import replacing
from avgraph.base.sections import Count, Section
from avgraph.evidence.notices import Notice
from avgraph.lang.detection import NoLanguage
from avgraph.lang.language import LanguageRecord
from avgraph.lang.registry import open_language
from avgraph.lang.tokens import Tokens
from avgraph.models.storage import named, opening, save_model
from avgraph.papers.poster.encoder import SentenceEncoder, frozen_vectors
from avgraph.papers.poster.forest import Inventory, forests
from avgraph.papers.poster.network import Parts, Sizes, SyntaxNetwork
from avgraph.papers.poster.ngrams import Ngrams
from avgraph.papers.poster.parses import parse, parser_sha256
from avgraph.papers.poster.settings import EncoderSettings, SyntaxNetworkSettings, TagModelSettings
from avgraph.papers.poster.tag_model import TagModel, with_states, word_states
from avgraph.tasks.attribution import Attribution, ranked, unranked
from avgraph.tasks.choice import require_language
from avgraph.tasks.sides import too_short
from avgraph.training.weights import arrays_of, restore

# Keys with which an encoder's configuration can make transformers fetch and run other code.
_UNSAFE_KEYS = ("auto_map", "implementation", "quantization", "kernel", "transformers_weights")


class Description(Section):
    authors: list[str]
    min_tokens: Count
    inventory: Inventory
    encoder: EncoderSettings
    tag_model: TagModelSettings
    network: SyntaxNetworkSettings
    fusion: dict[str, float]  # each expert's weight; the n-grams' are already in their matrices
    language: LanguageRecord
    parser_sha256: str | None  # None accepts any


@dataclass(frozen=True)
class AttributionModel:
    description: Description
    tag_model: TagModel
    network: SyntaxNetwork
    encoder: SentenceEncoder
    ngrams: Ngrams
    ngram_weights: dict[str, np.ndarray]  # for each view, [features, authors]

    def attribute(self, texts: list[str], stated_language: str | None = None) -> list[Attribution]:
        about = self.description
        if about.parser_sha256 and about.parser_sha256 != parser_sha256():
            raise AvgraphError(
                "The parser or the word frequencies are not those that trained this model. "
                "Install the same versions of en_core_web_sm and wordfreq, or train it again."
            )
        annotated = list(open_language(about.language).annotate(texts))
        refusals = [self._refusal(tokens, stated_language) for tokens in annotated]
        usable = {str(n): text for n, text in enumerate(texts) if not refusals[n]}
        parsed = forests(parse(list(usable.items())), about.inventory, usable)
        answers = []
        for number, tokens in enumerate(annotated):
            if (forest := parsed.get(str(number))) is None:
                answers.append(unranked(refusals[number] or too_short(about.min_tokens)))
                continue
            (forest,) = with_states([forest], word_states(self.tag_model, [forest]))
            cpu, precision = torch.device("cpu"), about.encoder.precision
            vectors = frozen_vectors(self.encoder, forest.sentences, precision, cpu)
            with torch.no_grad():
                logits = self.network(replace(forest, vectors=torch.tensor(vectors))).logits[0]
            scores = about.fusion["network"] * logits.numpy() + self._ngram_scores(tokens)
            if not np.isfinite(scores).all():
                raise AvgraphError("The model is damaged: its scores are not sound numbers.")
            answers.append(ranked(open_language(about.language), tokens, about.authors, scores, []))
        return answers

    def _refusal(self, tokens: Tokens, stated_language: str | None) -> Notice | None:
        about = self.description
        try:
            require_language(about.language.code, [tokens.text], stated_language)
        except NoLanguage as error:
            return Notice("language", str(error))
        return too_short(about.min_tokens) if len(tokens) < about.min_tokens else None

    def _ngram_scores(self, tokens: Tokens) -> np.ndarray:
        vectors = self.ngrams.vectors([tokens])
        return np.sum([vectors[view] @ self.ngram_weights[view] for view in vectors], axis=0)[0]

    def save(self, folder: Path) -> None:
        arrays = arrays_of(self.tag_model, "tag_model.") | arrays_of(self.network, "network.")
        for view, weights in self.ngram_weights.items():
            arrays |= {f"ngrams.{view}": weights, f"rarities.{view}": self.ngrams.rarities[view]}
        fields = {"description": self.description.model_dump(), "ngrams": self.ngrams.features}
        with replacing(folder) as scratch:
            save_model(scratch, "attribution", fields, arrays)
            self.encoder.save(scratch / "encoder")

    @classmethod
    def load(cls, folder: Path) -> Self:
        with opening(folder, "attribution") as (fields, arrays):
            about = Description.model_validate(fields["description"])
            for key in json.loads((folder / "encoder" / "config.json").read_bytes()):
                if any(unsafe in key for unsafe in _UNSAFE_KEYS):
                    raise ValueError(f"its encoder's {key} could run code")
            encoder = SentenceEncoder(str((folder / "encoder").resolve()))
            tags, relations = len(about.inventory.tags), len(about.inventory.relations)
            sizes = Sizes(len(about.authors), relations, about.tag_model.width, encoder.width)
            model = cls(
                about,
                restore(TagModel(tags, about.tag_model, True), arrays, "tag_model."),
                restore(SyntaxNetwork(sizes, about.network, Parts()), arrays, "network."),
                encoder,
                Ngrams(fields["ngrams"], named(arrays, "rarities.")),
                named(arrays, "ngrams."),
            )
            # Fail now, and not in the middle of a case, if the parts do not fit together.
            (trial,) = open_language(about.language).annotate(["A trial."])
            scores = about.fusion["network"] + model._ngram_scores(trial)
            if scores.shape != (len(about.authors),):
                raise ValueError("its parts differ in size")
            return model
