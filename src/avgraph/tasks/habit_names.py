"""The verifier's features as habits of grammar, in plain words. Most features have no such name."""

import math

from avgraph.lang.labels import LABEL_NUMBERS, NAME_LABELS, OTHER, PUNCTUATION
from avgraph.models.verifier import Model

MARKS = {",": "comma", ".": "full stop", ";": "semicolon", ":": "colon", "--": "dash"}
MARKS |= {"?": "question mark", "!": "exclamation mark", "...": "row of dots", "(": "bracket"}
MARKS |= {"``": "quotation", "&": "ampersand", "/": "slash", "*": "asterisk"}


class HabitNames:
    def __init__(self, model: Model) -> None:
        vocabulary, self.language = model.encoder.counts.vocabulary, model.language
        nodes = (name.rpartition("/") for name in vocabulary.features.get("graph", ()))
        # In the graph, only the words of grammar keep their identity.
        self.grammar_words = vocabulary.frequent & {
            word for word, _, tag in nodes if tag != PUNCTUATION and word[-1:].isalpha()
        }

    def of(self, view: str, feature: str) -> str | None:
        match view, feature.split(" "):
            case "graph", [node] if thing := self._thing(node):
                return f"uses {thing}"
            case "graph", [a, b] if "/" in a + b and all(
                things := [self._thing(a), self._thing(b)]
            ):
                return "follows {} with {}".format(*things)
            case "openings", [".", word] if word.lower() in self.grammar_words:
                return f"opens sentences with “{word}”"
            case "openings", [word, "in", "lower"] if word in self.grammar_words:
                return f"writes “{word}” in lower case"
            case "punctuation", ["sentence", size]:
                least, beyond = (math.ceil(2 ** ((int(size) + step) / 2)) for step in (0, 1))
                if beyond > least + 1:
                    return f"writes sentences of {least} to {beyond - 1} words and marks"
        return None

    def _thing(self, node: str) -> str | None:
        word = node.rpartition("/")[0]
        if word in self.grammar_words:
            return "“I”" if (word, self.language.code) == ("i", "en") else f"“{word}”"
        is_class = node in LABEL_NUMBERS and node not in (*NAME_LABELS, OTHER)
        name = self.language.describe(node) if is_class else MARKS.get(word)
        return name and f"{'an' if name.lstrip('-')[0] in 'aeiou' else 'a'} {name}"
