import pytest

from avgraph.text.own_words import own_words

BEFORE, AFTER = "I tried the loop again, as you said.", "It still fails, and I cannot see why."
LISTINGS = {
    "python": "def mean(rows):\n    # Empty rows do not count.\n    kept = [r for r in rows if r]\n"
    "\n    if not kept:\n        return None\n    total = sum(kept)\n    return total / len(kept)",
    "c": "int main(void) {\n  for (i = 0; i < n; i++)\n    total += rows[i];\n  return total;\n}",
    "r": "x <- read.csv(file)\nfit <- lm(y ~ x)\nsummary(fit)\nplot(fit, which = 1)",
}
PROSE = {
    "verse": "The tide went out;\nThe gulls came in;\nThe boats lay still;\nThe light grew thin;",
    "code in sentences": "You can call mean(x) on the column, but it will give you\n"
    "nothing unless you also say that na.rm = TRUE, and then\n"
    "you may as well use summary(x), which does all of that\n"
    "for you, or else write to me if my_mean is still needed.",
    "notes": "Tides[1]\nGulls[2]\nBoat(s)\nLight[3]\nSand[4]",
}


@pytest.mark.parametrize("listing", LISTINGS.values(), ids=LISTINGS)
def test_a_listing_goes_and_the_prose_around_it_stays(listing):
    prose = own_words(f"{BEFORE}\n\n{listing}\n\n{AFTER}")
    assert prose.kept() == f"{BEFORE}\n\n{AFTER}"
    assert prose.left_out() == {"program code": len(listing.split())}


def test_a_sentence_between_two_listings_stays():
    assert own_words(f"{LISTINGS['r']}\n\n{BEFORE}\n\n{LISTINGS['c']}").kept() == BEFORE


@pytest.mark.parametrize("text", PROSE.values(), ids=PROSE)
def test_prose_with_some_of_the_same_marks_stays(text):
    assert own_words(f"{BEFORE}\n\n{text}").cuts == ()
