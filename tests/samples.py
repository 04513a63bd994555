"""Made-up texts and corpora. Their authors share one vocabulary, and differ only in grammar."""

import io
import json
import random
import textwrap
import zipfile
from functools import cache

# From Martínez-Galicia et al. (2022), section 4.
EXAMPLE = "<nl>I am a Second year <course> student at <university>. I am interested."

WORDS = {
    "N": "garden river letter window teacher market bridge village kitchen horse table doctor",
    "S": "gardens rivers letters windows teachers markets bridges villages horses doctors",
    "V": "opened watched carried painted followed visited cleaned noticed reached crossed",
    "B": "open watch carry paint follow visit clean notice reach cross",
    "G": "opening watching carrying painting following visiting cleaning crossing",
    "A": "old small quiet bright heavy narrow green strange empty large",
    "R": "slowly quickly quietly carefully suddenly gently",
}
FRAMES = [
    "The N V the A N .",
    "She V a N , and he V the S .",
    "If you B the N , we will B it .",
    "There is a A N in the N of the N .",
    "Who V the S ?",
    "They were G the N which we had V .",
    "R , the S V ; nobody V them .",
    "It was not A , but it was very A .",
    "We must B two S before the N .",
    "His N has been V by their S !",
    "I think that the N should B .",
    "To B a N is to B all the S .",
    "When the S V , I was G up my N .",
    "The N , G R , V at the N 's N .",
]


def habits(author):
    generator = random.Random(f"habits {author}")
    return [generator.random() ** 4 + 0.005 for _ in FRAMES]


def write(author, number=0, sentences=40):
    generator = random.Random(f"{author} {number}")
    lines = []
    for frame in generator.choices(FRAMES, habits(author), k=sentences):
        words = [generator.choice(WORDS[w].split()) if w in WORDS else w for w in frame.split()]
        line = "".join(w if w[0] in ",.;?!'" else f" {w}" for w in words).strip()
        lines.append(line[0].upper() + line[1:])
    return " ".join(lines)


@cache
def real(author, number=0):
    """One of four texts by one of 16 presidents. A built-in model may decline made-up ones."""
    from avgraph.app.examples import messages

    return list(list(messages().values())[author].values())[number][:3000]


def in_greek(text):
    """The same grammar in another script. It is no real language."""
    latin, greek = "abcdefghijklmnopqrstuvwxyz", "αβψδεφγηιξκλμνοπώρστθωέχυζ"
    return text.translate(str.maketrans(latin + latin.upper(), greek + greek.upper()))


def documents(authors=8, texts=6, sentences=40, first_author=0):
    return [
        {
            "author": f"author{author:02d}",
            "discourse_type": ("letter", "essay")[number % 2],
            "text": write(author, number, sentences),
        }
        for author in range(first_author, first_author + authors)
        for number in range(texts)
    ]


def write_jsonl(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def write_pan(folder, pairs, type_key="discourse_types", names=("pairs", "truth")):
    """Write pairs of documents as PAN's two files."""
    problems, truths = [], []
    for number, both in enumerate(pairs):
        authors, texts, types = ([d[k] for d in both] for k in ("author", "text", "discourse_type"))
        problems.append({"id": f"p{number}", type_key: types, "pair": texts})
        truths.append({"id": f"p{number}", "same": authors[0] == authors[1], "authors": authors})
    write_jsonl(folder / f"{names[0]}.jsonl", problems)
    write_jsonl(folder / f"{names[1]}.jsonl", truths)
    return folder


def write_encoder(folder):
    """Save an untrained BERT that is small enough for any test."""
    import torch
    import transformers

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *" ".join(WORDS.values()).split()]
    torch.manual_seed(0)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "max_position_embeddings": 16}
    config = transformers.BertConfig(
        vocab_size=len(words), num_hidden_layers=1, num_attention_heads=2, **sizes
    )
    transformers.BertModel(config).save_pretrained(folder)
    vocabulary = {word: number for number, word in enumerate(words)}
    transformers.BertTokenizer(vocab=vocabulary, model_max_length=16).save_pretrained(folder)
    return folder


def word_file(text):
    import docx

    document, data = docx.Document(), io.BytesIO()
    for paragraph in text.split("\n"):
        document.add_paragraph(paragraph)
    document.save(data)
    return data.getvalue()


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def word_xml(body, space="http://purl.oclc.org/ooxml/wordprocessingml/main", **embedded):
    """A strict Word file with this body. Each of `embedded` is a page, under its link's id."""
    link = '<Relationship Id="{}" Type="x/{}" Target="{}"/>'
    links = "".join(link.format(name, "aFChunk", f"{name}.html") for name in embedded)
    members = {
        "_rels/.rels": f"<R>{link.format('r', 'officeDocument', 'word/document.xml')}</R>",
        "word/_rels/document.xml.rels": f"<R>{links}</R>",
        "word/document.xml": f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>',
    }
    return zipped(members | {f"word/{name}.html": page for name, page in embedded.items()})


def pdf_file(text, **passwords):
    import pypdf
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure, plain, data = Figure(figsize=(8, 11)), io.BytesIO(), io.BytesIO()
    figure.text(0.05, 0.95, textwrap.fill(text, 90), va="top", size=8)
    with rc_context({"pdf.use14corefonts": True}):
        figure.savefig(plain, format="pdf")
    writer = pypdf.PdfWriter(clone_from=plain)
    if passwords:
        writer.encrypt(**passwords, algorithm="AES-128")
    writer.write(data)
    return data.getvalue()


def train(folder, rows, **settings):
    """Save a verifier of these documents."""
    from avgraph.corpus.records import Document
    from avgraph.models.verifier_files import save_verifier
    from avgraph.training.settings import VerifierSettings
    from avgraph.training.verifier import train_verifier

    corpus = [Document(**row, doc_id=str(number)) for number, row in enumerate(rows)]
    chosen = VerifierSettings(**{"network_steps": 5, "folds": 3, "sittings": 2} | settings)
    save_verifier(train_verifier(corpus, chosen, 20, 0, "made-up"), folder)
    return folder


def scorer_of(model, reference=()):
    from avgraph.api import as_documents
    from avgraph.tasks.choice import Choice
    from avgraph.tasks.router import Router

    return Router(Choice(model), as_documents(reference)).scorer(model.language.code)


def verdicts(model, cases, reference=()):
    """Each case is its known texts and its questioned one."""
    from avgraph.api import as_documents
    from avgraph.corpus.records import Case
    from avgraph.tasks.choice import Choice
    from avgraph.tasks.router import Router

    router = Router(Choice(model), as_documents(reference))
    return [router.verify(Case(tuple(known), questioned)) for known, questioned in cases]
