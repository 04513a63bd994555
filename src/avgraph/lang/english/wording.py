"""English word classes, in plain words."""

_CLASSES = """
    CC conjunction, CD number, DT determiner, EX there, FW foreign word, IN preposition, JJ
    adjective, JJR comparative, JJS superlative, LS list mark, MD modal verb, NN noun, NNS
    plural noun, NNP name, NNPS plural name, PDT predeterminer, POS possessive ending, PRP
    pronoun, PRP$ possessive, RB adverb, RBR comparative adverb, RP particle, RBS superlative
    adverb, SYM symbol, TO to, UH interjection, VB verb, VBD past verb, VBG -ing verb, VBN past
    participle, VBP present verb, VBZ verb in -s, WDT wh-determiner, WP wh-pronoun, WP$ whose,
    WRB wh-adverb, $PUNCT punctuation, $OTHER other word
"""
NAMES = {tag: " ".join(name) for tag, *name in map(str.split, _CLASSES.split(","))}
