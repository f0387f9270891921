"""A fictional mill fire, and accounts of it that are sorted by a word instead of a model."""

from tellings.core.results import Account, Accounts, Dispute
from tellings.library.speakers import with_speakers
from tellings.retrieval.quotes import quote_passage

LANTERN = "A lantern started the mill fire on Monday."
SEEN = '"I saw the lantern fall into the flour," said Jo Ash.'
SOLD = "The lantern was sold to the mill last spring."
STRUCK = "Lightning started the mill fire on Monday."
HEARD = '"The lightning shook the whole mill," said Ben Okoro.'
WIRE = "The mill will stay shut until the inspectors have been through it."
NEWS = {
    "lamp.txt": f"{LANTERN}\n\n{SEEN}\n\n{SOLD}\n",
    "comet.txt": f"{STRUCK}\n\n{HEARD}\n",
    "wire.txt": f"{WIRE}\n\nBread will cost more.\n",
    "wire-reprint.txt": f"Bakers met at noon.\n\n{WIRE}\n",
}


def two_causes(store, models, topic, *, edits, **_):
    """As the real one, it puts the largest first, and takes a pin's unknown name for a claim."""
    quotes = [
        quote_passage(document.passage(index))
        for document in store.scan()
        for index in range(len(document.spans))
    ]
    pinned = {pin.quote.text: pin.under for pin in edits.pins}
    quotes = [quote for quote in quotes if all(quote.text != d.text for d in edits.drops)]
    told = {}
    for word in ("lantern", "lightning"):
        side = [quote for quote in quotes if word in quote.text.lower()]
        if own := [q.text for q in side if pinned.get(q.text, q.text) in (s.text for s in side)]:
            told[own[0]] = [quote for quote in side if quote.text not in pinned]
    for quote in quotes:
        if pinned.get(quote.text):
            told.setdefault(pinned[quote.text], []).append(quote)
    accounts = tuple(
        Account(
            claim=claim,
            sentences=tuple(sentences),
            independent_sources=len({quote.document for quote in sentences}),
            first_seen=None,
            speakers=tuple(
                n for n in ("Jo Ash", "Ben Okoro") if any(n in q.text for q in sentences)
            ),
        )
        for claim, sentences in sorted(told.items(), key=lambda pair: -len(pair[1]))
    )
    sides = tuple((quote,) for quote in quotes if "started" in quote.text)
    disputes = (Dispute(kind="cause", sides=sides),) if len(sides) == 2 else ()
    found = Accounts(topic=topic, accounts=accounts, undisputed=(), disputes=disputes)
    return with_speakers(store, found)
