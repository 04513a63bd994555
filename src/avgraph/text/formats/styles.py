"""The styles by which word processors mark what is not the author's prose."""

import re

from avgraph.text.prose import CONTENTS, QUOTATION, REFERENCES

# By the names of styles, which are English in every language, or of Word's building blocks.
_STYLES = {
    QUOTATION: re.compile(r"(intense |block ?)?quot(e|ations?)|block text", re.IGNORECASE),
    CONTENTS: re.compile(r"(toc|contents) (\d|heading)|table of (contents|figures)", re.IGNORECASE),
    REFERENCES: re.compile(r"(endnote )?bibliograph(y|ies)( \d)?", re.IGNORECASE),
}


def reason_for(style: str) -> str | None:
    return next((reason for reason, names in _STYLES.items() if names.fullmatch(style)), None)
