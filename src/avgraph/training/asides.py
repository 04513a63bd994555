"""Made-up matter that a writer may put between sentences: code, logs, links, a second language."""

import string
from collections.abc import Callable
from random import Random

Aside = Callable[[Random], str]

# Upper-case letters are slots: W a word, C a capitalised one, N a number, D a digit, H a hash.
_FORMS = {
    "python": "def W(W, W=N):|W = W.W(W[N])|for W in W(N):|if W == N: return W|import W"
    "|print(W, 'W')|self.W = {'W': N}",
    "c": "int W = N;|if (W != N) { W(W, N); }|for (i = 0; i < W; i++) {|W->W = &W[N];|}"
    "|return W(W);|public void W(C W) {",
    "r": 'W <- W(W, W = N)|W$W[N, ] <- c(N, N)|library(W)|W(W ~ W + W, data = W)|W("W.W")',
    "shell": "$ W --W=N -W /W/W|export W=$W:/W|W W.W > /W/W.W|cd ~/W && W",
    "markup": '[W]W W[/W]|W { W: Npx; }|{"W": N, "W": "W"}|W: W|**W W**|\\W{W}',
    "log": "20DD-0D-1D 1D:2D:3D [W] W W: N|at W.W.C(C.W:N)|C error N: W W (0xH)|W=N W=H",
    "table": "N N N.D N.DD|C N N%|D.DD (D.DD) D.DD|C; N; $N.DD|x = (N + y) / N",
    "link": "http://www.W.com/W/N|https://W.org/W?W=H|www.W.net|W.W@W.com",
    "contact": "N C C, C DDDDD|(DDD) DDD-DDDD|D/1D/20DD|D:DD pm",
    "citation": "(C, 19DD)|(C et al., 20DD, p. N)|[D]|[N, N]|(C D:DD)",
    "hashtag": "#W|#W #W|@W|#CC",
    "stamp": "[0D:DD:DD]|C:|<C>|(D:DD)",
}
# Function words, among which made-up words stand for the rest of a language.
_FUNCTION_WORDS = (
    "der die und in den von zu das mit sich nicht ist ein ich auf es auch war aber wie für dass",
    "de la le et les des en un du une que est pour qui dans il pas ne je sur au avec à",
    "de la que el en y a los se del las un por con no una su para es al lo como más",
    "di e il la che in a per un è del non una si con le da ma come più anche",
    "de het een van en in is dat op te zijn niet met ik voor er maar ook als",
    "de a o que e do da em um para é com não uma os no se na por mais",
    "i w nie na się z do to że a o jak ale po co tak za od jest",
    "och i att det som en på är av för med till den har inte om ett jag",
    "et in est non ad ut cum quod qui sed si de ex per quae esse enim",
    "yang dan di ini itu dengan untuk tidak dari saya ke akan ada juga",
    "the of and to a in that is it was for I with as not on you this but",
    "и в не на я что он с как а то это по но из у за",
)


def made_up_words(generator: Random, count: int) -> list[str]:
    """Return words that sound like one language."""
    onsets = generator.sample([*"bcdfghjklmnprstvwz", "sch", "st", "qu", "ch", "tr", ""], 14)
    vowels = [*"aeiou", *generator.sample(["ei", "au", "ou", "ie", "é", "ü", "aa", "y"], 2)]
    codas = ["", "", *generator.sample(["n", "r", "s", "t", "l", "ng", "ch", "m", "nt"], 3)]

    def syllable() -> str:
        return generator.choice(onsets) + generator.choice(vowels) + generator.choice(codas)

    return ["".join(syllable() for _ in range(generator.randint(1, 3))) for _ in range(count)]


def draw_formula(generator: Random) -> Aside:
    """Return a maker of lines of one sort, such as program code."""
    forms = generator.choice(list(_FORMS.values())).split("|")
    names = made_up_words(generator, 40) + "data file name value list get set x n result".split()
    most_lines = generator.choice([1, 1, 4, 10])

    def fill(slot: str, chance: Random) -> str:
        match slot:
            case "W":
                return chance.choice(names)
            case "C":
                return chance.choice(names).capitalize()
            case "N":
                return str(int(10 ** chance.uniform(0, 3)))
            case "D":
                return chance.choice(string.digits)
            case "H":
                return chance.randbytes(4).hex()
        return slot

    def lines(chance: Random) -> str:
        chosen = chance.choices(forms, k=chance.randint(1, most_lines))
        return "".join(fill(slot, chance) for slot in "\n".join(chosen))

    return lines


def draw_language(generator: Random) -> Aside:
    """Return a maker of sentences in something like another language."""
    function_words = generator.choice(_FUNCTION_WORDS).split()
    if generator.random() < 0.25:
        function_words = [word[:3] for word in made_up_words(generator, 20)]
    content_words = made_up_words(generator, 300)
    if generator.random() < 0.3:
        content_words[::2] = map(str.capitalize, content_words[::2])

    def sentence(chance: Random) -> str:
        stocks = chance.choices([function_words, content_words], k=chance.randint(5, 20))
        words = [chance.choice(stock) + ("," if chance.random() < 0.07 else "") for stock in stocks]
        text = " ".join(words).rstrip(",")
        return f"{text[0].upper()}{text[1:]}."

    return sentence
