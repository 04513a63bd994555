"""Train a model for each of several languages, with one calibration for all.

Few of any one language's authors have two books, and pairs within a book would flatter.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from avgraph.base.errors import AvgraphError
from avgraph.base.progress import track
from avgraph.corpus.records import Document
from avgraph.corpus.usable import manageable
from avgraph.lang.detection import language_name
from avgraph.models.portable import portable_backend
from avgraph.models.verifier import Model
from avgraph.text.cleaning import text_id
from avgraph.training.backend import BackendFit
from avgraph.training.columns import as_columns
from avgraph.training.front import uncalibrated
from avgraph.training.guard import refitted
from avgraph.training.settings import VerifierSettings
from avgraph.training.verifier import calibrated, cross_validate


def train_languages(
    corpora: Mapping[str, list[Document]], settings: VerifierSettings, min_tokens: int, seed: int
) -> Iterator[Model]:
    """Each model's check for outliers, and its record, are of its own language."""
    if len(corpora) < 2:
        raise AvgraphError("Setting `languages.corpora` needs two languages or more.")
    learnt = {}
    for code, texts in track(corpora.items(), "Languages"):
        named = [replace(text, doc_id=text_id(text.text)) for text in texts]
        documents = manageable(named, settings.max_texts, seed)
        learnt[code] = documents, *cross_validate(documents, settings, seed, code)
    everything = as_columns([trial for *_, trials in learnt.values() for trial in trials])
    fit = BackendFit(everything, settings.hidden_units)
    alone = fit.alone(is_english=False)
    shared = {"alone": alone, "grammar": fit.grammar()}
    for code, (documents, front, trials) in learnt.items():
        own = as_columns(trials)
        outliers = BackendFit(own, settings.hidden_units).outliers(settings.outliers)
        guard = refitted(portable_backend().guard, alone, own)
        parts = shared | {"outliers": outliers, "guard": guard}
        backend = portable_backend().model_copy(update=parts)
        model = uncalibrated(front, settings, min_tokens, seed)
        yield calibrated(model, backend, own, documents, f"{language_name(code)} texts")
