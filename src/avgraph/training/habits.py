"""Habits of typing that strangers may share, drawn at random: data augmentation for text.

Training texts seldom have them, so two texts that share one would otherwise look like one writer's.
Each family draws the details of a habit from a generator. The edit that it returns then draws
the places at which the habit shows in a text.
"""

import re
import string
import unicodedata
import zlib
from collections.abc import Callable
from random import Random

from avgraph.training.asides import Aside, draw_formula, draw_language, made_up_words

Edit = Callable[[str, Random], str]
Change = Callable[[str, Random], str]  # of one match

_WORD = r"[^\W\d_]+(?:['’][^\W\d_]+)?"
_LETTER = r"[^\W\d_]"
_SENTENCE_END = r"[.!?]+(?=\s|$)"
_SENTENCE_GAP = r"(?<=[.!?])\s+"
_MARKS = [*",.;:!?-*~/|+&^=>", "...", "..", "....", "!!", "!!!", "??", "?!", " -", " --", ",,"]
_SMILEYS = ":) :-) ;) :D :P :( xD ^^ <3 ^_^ =) :/ lol haha hehe xx 😂 😊 ❤️ 👍 🙏 🔥 ✨ 😭".split()
_FILLERS = (
    "um|uh|er|erm|like|you know|I mean|well|so|okay|yeah|right|kind of|basically|actually|just"
    "|really|literally|innit|please|sir|also|very|the|that|äh|euh|pues|tipo|[inaudible]|(laughs)"
).split("|")
_RESPELLINGS = (
    "you=u your=ur you're=ur are=r to=2 too=2 for=4 be=b because=cuz before=b4 people=ppl with=w/"
    " please=plz thanks=thx though=tho about=abt see=c why=y what=wat and=n really=rly que=q"
    " porque=pq você=vc pour=pr nicht=nich",
    "the=da that=dat this=dis they=dey them=dem with=wit my=ma was=wuz what=wut of=o and=an",
    "and=& und=& et=& y=& e=& at=@ with=w/ percent=% one=1 two=2 three=3",
    "and=+ und=+ et=+ y=+ because=b/c without=w/o",
    "the=teh and=adn their=thier there=their to=too than=then its=it's it's=its you're=your"
    " have=of because=becuase which=wich with=wiht just=jsut",
    "you=thou your=thy are=art has=hath does=doth on=upon while=whilst among=amongst will=shall",
    "the= a= an= der= die= das= le= la= el= o=",
    "don't=do_not can't=cannot it's=it_is i'm=I_am didn't=did_not that's=that_is i've=I_have",
)
_MISREADINGS = "m=rn rn=m l=1 l=I I=l i=l o=0 e=c h=b s=f s=5 d=cl w=vv n=u fi= t=f ,=. .=,"
_LETTER_PLAY = "e=3 a=4 o=0 i=1 s=z s=$ c=k ph=f th=d ing=in ing=in' er=a ou=o ize=ise y=ie v=u"


def draw_habit(generator: Random) -> Callable[[str], str]:
    """Return one to three habits as a function, which always gives the same for the same text."""
    count = generator.choice([1, 1, 1, 2, 2, 3])
    families = generator.choices(list(FAMILIES), list(FAMILIES.values()), k=count)
    edits = [family(generator) for family in families]
    seed = generator.getrandbits(32)

    def habit(text: str) -> str:
        chance = Random(_hash(text, seed))
        for edit in edits:
            edited = edit(text, chance)
            if any(map(str.isalnum, edited)):
                text = edited
        return text

    return habit


def _hash(text: str, seed: int) -> int:
    return zlib.crc32(text.encode(errors="replace"), seed)


def _at(pattern: str, share: float, change: Change) -> Edit:
    """Return an edit that changes a share of a pattern's matches."""
    compiled = re.compile(pattern)

    def edit(text: str, chance: Random) -> str:
        return compiled.sub(
            lambda found: change(found[0], chance) if chance.random() < share else found[0], text
        )

    return edit


def _strength(generator: Random) -> float:
    """Return how consistently a habit is kept: half of them always."""
    return min(generator.uniform(0.4, 1.6), 1)


def _some_pairs(listed: str, count: int, generator: Random) -> dict[str, str]:
    pairs = [pair.replace("_", " ").split("=") for pair in listed.split()]
    return dict(generator.sample(pairs, min(count, len(pairs))))


def _lower_case(generator: Random) -> Edit:
    return _at(r"\S+", _strength(generator), lambda word, _: word.lower())


def _other_case(generator: Random) -> Edit:
    recase = generator.choice([str.upper, str.capitalize])
    share = generator.choice([1, 1, generator.uniform(0.04, 0.4)])
    return _at(_WORD, share, lambda word, _: recase(word))


def _no_marks(generator: Random) -> Edit:
    pattern = generator.choice([r"[^\w\s]", r"[^\w\s'’]", r"[.,;:!?]", r"[^\w\s.]", ","])
    return _at(pattern, _strength(generator), lambda mark, _: "" if mark in "'’" else " ")


def _bare_typing(generator: Random) -> Edit:
    unmark = _no_marks(generator)
    return lambda text, chance: unmark(text.lower(), chance)


def _apostrophes(generator: Random) -> Edit:
    instead = generator.choice(["", "", "", " ", "`", ";", '"', "?", "â€™"])
    return _at(r"(?<=\w)['’](?=\w)", _strength(generator), lambda *_: instead)


def _spacing(generator: Random) -> Edit:
    form = generator.choice([" {} ", " {}", "{}"])
    return _at(r"[,.;:!?] ", _strength(generator), lambda mark, _: form.format(mark[0]))


def _other_mark(generator: Random) -> Edit:
    pattern = generator.choice([_SENTENCE_END, _SENTENCE_END, ",", r"[,.](?=\s)"])
    instead = generator.choice([generator.choice(_MARKS), generator.choice(["...", "!!!", "!"])])
    return _at(pattern, _strength(generator), lambda *_: instead)


def _stray_marks(generator: Random) -> Edit:
    forms = ["*{}*", '"{}"', "({})", "[{}]", "#{}", "@{}", "{}" + generator.choice(_MARKS)]
    form = generator.choice(forms + forms[-1:] * 4)
    return _at(_WORD, generator.uniform(0.02, 0.12), lambda word, _: form.format(word))


def _smileys(generator: Random) -> Edit:
    stock = generator.sample(_SMILEYS, generator.randint(1, 5))
    form = generator.choice(["{0} {1}", " {1}", " {1}{0}"])
    share = generator.uniform(0.2, 0.9)
    return _at(_SENTENCE_END, share, lambda end, chance: form.format(end, chance.choice(stock)))


def _list_marks(generator: Random) -> Edit:
    form = generator.choice(["- ", "* ", "• ", "{}. ", "{}) ", "({}) ", "-> ", "// "])
    share = _strength(generator)
    return _at(_SENTENCE_GAP, share, lambda _, chance: "\n" + form.format(chance.randint(1, 9)))


def _fillers(generator: Random) -> Edit:
    stock = generator.choice([_FILLERS, _FILLERS, _FILLERS[:8], made_up_words(generator, 5)])
    stock = generator.sample(stock, generator.randint(1, 5))
    form = generator.choice([" {} ", " {}, ", ", {}, "])
    share = generator.uniform(0.015, 0.08)
    return _at(r"(?<=\w) ", share, lambda _, chance: form.format(chance.choice(stock)))


def _stammer(generator: Random) -> Edit:
    gap = generator.choice([" ", ", ", "- "])
    return _at(_WORD, generator.uniform(0.02, 0.08), lambda word, _: word + gap + word)


def _respelling(generator: Random) -> Edit:
    listed = generator.choice(_RESPELLINGS + _RESPELLINGS[:1] * 2)
    spelt = _some_pairs(listed, generator.randint(6, 30), generator)
    return _at(_WORD, _strength(generator), lambda word, _: spelt.get(word.lower(), word))


def _some_short_words(generator: Random) -> Edit:
    """Drop or respell the same few short words in every text, whatever its language."""
    seed = generator.getrandbits(32)
    one_in = generator.choice([5, 10, 20])
    stock = made_up_words(generator, 7)
    change = generator.choice(
        [
            lambda word: "",
            lambda word: word[::-1],
            lambda word: word[0] + word[2:],
            lambda word: word + word[-1],
            lambda word: word.upper(),
            lambda word: stock[_hash(word, seed) % len(stock)],
        ]
    )

    def respell(word: str, _: Random) -> str:
        return word if _hash(word.lower(), seed) // 7 % one_in else change(word)

    return _at(rf"\b{_LETTER}{{1,4}}\b", _strength(generator), respell)


def _typos(generator: Random) -> Edit:
    slips: list[Change] = [
        lambda pair, _: pair[::-1],
        lambda pair, _: pair[0],
        lambda pair, _: pair + pair[1],
        lambda pair, chance: pair + pair[1] * chance.randint(2, 4),
        lambda pair, chance: pair[0] + chance.choice(string.ascii_lowercase),
        lambda pair, _: " ".join(pair),
    ]
    own = generator.sample(slips, generator.randint(1, 4))
    share = generator.uniform(0.015, 0.1)
    return _at(_LETTER * 2, share, lambda pair, chance: chance.choice(own)(pair, chance))


def _lost_spaces(generator: Random) -> Edit:
    instead = generator.choice(["", "", "-", "."])
    return _at(r"(?<=\w) (?=\w)", generator.uniform(0.03, 0.15), lambda *_: instead)


def _misreading(generator: Random) -> Edit:
    """Make the errors of optical character recognition."""
    read = _some_pairs(_MISREADINGS, generator.randint(3, 12), generator)
    pattern = "|".join(map(re.escape, read))
    return _at(pattern, generator.uniform(0.03, 0.25), lambda letters, _: read[letters])


def _other_letters(generator: Random) -> Edit:
    letter, instead = generator.sample("aeioucdghklmnprstwy", 2)
    listed = generator.choice([_LETTER_PLAY, f"{letter}={instead} {letter}= {letter}={letter * 2}"])
    typed = _some_pairs(listed, generator.randint(1, 3), generator)
    pattern = "|".join(map(re.escape, typed))
    return _at(pattern, _strength(generator) ** 3, lambda letters, _: typed[letters])


def _no_accents(generator: Random) -> Edit:
    share = _strength(generator)
    return _at(r"[À-ž]", share, lambda letter, _: unicodedata.normalize("NFD", letter)[0])


def _with_asides(aside: Aside, generator: Random) -> Edit:
    share = generator.uniform(0.05, 0.35)  # of the text's own length
    gap = generator.choice([" ", "\n"])
    in_one_place = generator.random() < 0.4

    def edit(text: str, chance: Random) -> str:
        sentences = re.split(rf"({_SENTENCE_GAP})", text)
        places = range(0, len(sentences), 2)
        if in_one_place:
            places = range(first := chance.choice(places), first + 1)
        added = 0
        while added < share * len(text):
            matter = gap + aside(chance)
            sentences[chance.choice(places)] += matter
            added += len(matter)
        return "".join(sentences)

    return edit


def _formulas(generator: Random) -> Edit:
    return _with_asides(draw_formula(generator), generator)


def _second_language(generator: Random) -> Edit:
    return _with_asides(draw_language(generator), generator)


# Each family, and how often it is drawn.
FAMILIES: dict[Callable[[Random], Edit], float] = {
    _lower_case: 3,
    _other_case: 2,
    _no_marks: 3,
    _bare_typing: 1,
    _apostrophes: 1,
    _spacing: 0.5,
    _other_mark: 3,
    _stray_marks: 1.5,
    _smileys: 1.5,
    _list_marks: 1,
    _fillers: 2,
    _stammer: 0.5,
    _respelling: 2.5,
    _some_short_words: 1.5,
    _typos: 1.5,
    _lost_spaces: 0.5,
    _misreading: 1,
    _other_letters: 1.5,
    _no_accents: 0.5,
    _formulas: 4,
    _second_language: 2.5,
}
