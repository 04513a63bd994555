"""The languages, by their ISO 639-1 codes."""

from avgraph.lang.english.language import English
from avgraph.lang.language import Language, LanguageRecord, StandardTagger

LANGUAGES = {"en": English}
DEFAULT = LanguageRecord(code="en", tagger=StandardTagger())


def open_language(record: LanguageRecord = DEFAULT, typesetting: bool = False) -> Language:
    """With `typesetting`, line marks and the styles of quotes are tokens, as in the paper."""
    return LANGUAGES[record.code](record.tagger, typesetting)
