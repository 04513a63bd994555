"""The languages, by their ISO 639-1 codes."""

from collections.abc import Sequence
from pathlib import Path

from avgraph.base.progress import track
from avgraph.lang.detection import ENGLISH
from avgraph.lang.english.language import English
from avgraph.lang.language import Language, LanguageRecord, StandardTagger
from avgraph.lang.learnt.classes import learn_classes
from avgraph.lang.learnt.language import Learnt
from avgraph.lang.learnt.tokenizer import tokenize
from avgraph.lang.lexicon import Lexicon

DEFAULT = LanguageRecord(code=ENGLISH, tagger=StandardTagger())


def open_language(record: LanguageRecord = DEFAULT, typesetting: bool = False) -> Language:
    """With `typesetting`, line marks and the styles of quotes are tokens, as in the paper."""
    if record.code == ENGLISH:
        return English(record.tagger, typesetting)
    lexicon = record.tagger if isinstance(record.tagger, Lexicon) else Lexicon.of({}, {})
    return Learnt(record.code, lexicon, typesetting)


def untaught(code: str) -> LanguageRecord:
    """Return a language that has learnt nothing: English has its tagger, and others have tokens."""
    return LanguageRecord(code=code, tagger=StandardTagger())


def read_language(classes: Path | None = None) -> LanguageRecord:
    """Return the language of a workflow's tokens, which without learnt classes is English."""
    return LanguageRecord.model_validate_json(classes.read_bytes()) if classes else DEFAULT


def learn_language(
    code: str, texts: Sequence[str], authors: Sequence[str | None]
) -> LanguageRecord:
    """Learn word classes that a model can carry: from the tagger in English, or else unaided."""
    if code == ENGLISH:
        tagged = track(open_language().annotate(texts), "Learning word classes", len(texts))
        return LanguageRecord(code=code, tagger=Lexicon.learn(tagged, authors))
    words = [tokenize(text, False).words for text in track(texts, "Learning word classes")]
    return LanguageRecord(code=code, tagger=learn_classes(words, authors))


def papers_language(
    code: str, texts: Sequence[str], authors: Sequence[str | None]
) -> LanguageRecord:
    """Return NLTK's tagger for English, as in the paper, and else classes learnt in its place."""
    return DEFAULT if code == ENGLISH else learn_language(code, texts, authors)
