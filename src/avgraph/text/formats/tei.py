"""TEI, the XML of scholarly editions."""

from avgraph.base.errors import Refusal
from avgraph.text.formats.containers import Element, name_of, parse_xml
from avgraph.text.formats.trees import BLOCK, INLINE, SKIP, SPACE, blocks_of
from avgraph.text.formats.web import read_html
from avgraph.text.prose import FURNITURE, QUOTATION, REFERENCES, Prose

_ROLES = (
    dict.fromkeys("teiHeader front back note del figure formula rdg facsimile".split(), SKIP)
    | dict.fromkeys("p ab l lg head div item sp speaker stage cell opener closer".split(), BLOCK)
    | dict.fromkeys("lb pb cb gap".split(), SPACE)
    | {"listBibl": REFERENCES, "epigraph": QUOTATION, "cit": QUOTATION, "fw": FURNITURE}
)


def read_xml(data: bytes, where: object) -> Prose:
    root = parse_xml(data)
    if name_of(root) == "html":
        return read_html(data, where)
    if name_of(root) not in ("TEI", "TEI.2", "teiCorpus"):
        raise Refusal(f"is XML of the kind <{name_of(root)}>. Only TEI is read: save it as .txt.")
    return Prose.of(blocks_of(root, _role))


def _role(element: Element) -> str:
    name, parent = name_of(element), element.getparent()
    within = "" if parent is None else name_of(parent)
    if within == "choice" and element.getprevious() is not None:
        return SKIP  # one reading of the two
    if name == "quote" and within not in ("p", "s", "l", "ab"):
        return QUOTATION
    return SKIP if element.get("break") == "no" else _ROLES.get(name, INLINE)
