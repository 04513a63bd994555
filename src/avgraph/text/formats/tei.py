"""TEI, the XML of scholarly editions."""

from avgraph.base.errors import Refusal
from avgraph.text.doubts import with_unread
from avgraph.text.formats.containers import Element, name_of, parse_xml
from avgraph.text.formats.trees import BLOCK, INLINE, JOIN, SKIP, SPACE, blocks_of, words_in
from avgraph.text.formats.web_page import read_page
from avgraph.text.prose import FURNITURE, QUOTATION, REFERENCES, Prose

_ROLES = (
    dict.fromkeys("teiHeader front back note del figure formula facsimile".split(), SKIP)
    | dict.fromkeys("standOff sourceDoc fsdDecl witDetail wit".split(), SKIP)
    | dict.fromkeys("p ab l lg head div item sp speaker stage cell opener closer".split(), BLOCK)
    | dict.fromkeys("lb pb cb gap".split(), SPACE)
    | {"listBibl": REFERENCES, "epigraph": QUOTATION, "cit": QUOTATION, "fw": FURNITURE}
)


def read_xml(data: bytes, where: object) -> Prose:
    root = parse_xml(data)
    if name_of(root) == "html":
        return read_page(data, where)
    if name_of(root) not in ("TEI", "TEI.2", "teiCorpus"):
        raise Refusal(f"is XML of the kind <{name_of(root)}>. Only TEI is read: save it as .txt.")
    prose = Prose.of(blocks_of(root, _role))
    unread = words_in(root.iter("{*}front", "{*}back", "{*}sourceDoc"))
    unread += words_in(root.iterfind(".//{*}body//{*}note"))
    return with_unread(prose, unread, "notes, or front and back matter", where)


def _role(element: Element) -> str:
    name, parent = name_of(element), element.getparent()
    within = "" if parent is None else name_of(parent)
    if within == "choice" and element.getprevious() is not None:
        return SKIP  # one reading of the two
    if name in ("rdg", "rdgGrp") and not _is_chosen(element):
        return SKIP
    if name == "quote" and within not in ("p", "s", "l", "ab"):
        return QUOTATION
    return JOIN if element.get("break") == "no" else _ROLES.get(name, INLINE)


def _is_chosen(reading: Element) -> bool:
    """Of an apparatus's readings the editor's lemma is read, or else the first."""
    earlier = reading.itersiblings("{*}rdg", "{*}rdgGrp", preceding=True)
    if reading.find("{*}lem") is not None:
        return True
    if next(earlier, None) is not None:
        return False
    return not reading.xpath("../*[local-name()='lem'] | ../*/*[local-name()='lem']")
