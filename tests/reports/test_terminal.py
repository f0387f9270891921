import re

from hypothesis import given
from hypothesis import strategies as st
from reports.samples import account, accounts, quote, search, text_of
from rich.cells import cell_len

from tellings.core.results import Dispute

RIVALS = accounts(
    account("Rust did it", quote("The cables had rusted through over many wet winters. " * 3)),
    account("A barge did it", quote("A barge struck the pier.", "comet.txt")),
)


def test_accounts_stand_side_by_side_only_where_there_is_room():
    assert re.search("Account 1 +Account 2", text_of(RIVALS, width=120))
    for width in (79, None):
        assert "\nAccount 2\n" in text_of(RIVALS, width=width)


def test_an_account_says_how_many_sources_carry_it_and_since_when():
    assert "1 sentence · 2 independent sources · first seen 3 Nov 2029" in text_of(RIVALS)


def test_an_account_shows_its_best_few_in_reading_order_and_counts_the_rest():
    scores = [0.1, 0.9, 0.2, 0.5, 0.8, 0.3, 0.6, 0.7]
    quotes = [quote(f"Sentence {index}.", score=score) for index, score in enumerate(scores)]
    text = text_of(accounts(account("Rust", *quotes)))
    assert re.findall(r"Sentence (\d)", text) == ["1", "3", "4", "6", "7"]
    assert "and 3 more" in text and "--format" in text


def test_a_claim_that_is_a_quote_is_cited_and_not_repeated():
    claim = quote("He blamed rust.", "radio.txt", before="Wilf spoke.", score=1)
    others = [quote(f"Sentence {index}.", score=0.5) for index in range(5)]
    above = quote("Wilf spoke.", "radio.txt", score=1)
    text = text_of(accounts(account(claim.text, above, claim, *others)))
    assert "[Before: Wilf spoke.]\nHe blamed rust.\nradio.txt\n" in text
    assert text.count(claim.text) == 1


def test_agreement_is_one_account_and_a_dispute_is_not_agreement():
    one = account("Rust", quote("Rust."))
    assert "One account: no rival and no dispute was found." in text_of(accounts(one))
    dispute = Dispute(kind="number", sides=((quote("12 hurt."),), (quote("31 hurt."),)))
    text = text_of(accounts(one, disputes=(dispute,)))
    assert "One account, with 1 dispute" in text and "no dispute" not in text


def test_colour_adds_only_escapes():
    coloured = text_of(RIVALS, width=120, colour=True)
    assert "\x1b[" in coloured
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured) == text_of(RIVALS, width=120)


@given(st.text("ab橋é \n", min_size=1, max_size=300).filter(str.strip), st.integers(12, 140))
def test_wrapping_fits_the_width_and_loses_nothing(text, width):
    lines = text_of(search(quote(text)), width=width).splitlines()
    assert max(map(cell_len, lines)) <= width
    kept = "".join(line[2:] for line in lines if line.startswith("│"))
    assert "".join(kept.split()) == "".join(text.split())


@given(st.integers(92, 200))
def test_columns_line_up_beside_wide_characters(width):
    wide = accounts(account("橋", quote("橋が落ちた " * 30)), account("B", quote("word " * 90)))
    lines = [line for line in text_of(wide, width=width).splitlines() if line.count("│") == 2]
    assert len({cell_len(line.rpartition("│")[0]) for line in lines}) == 1
