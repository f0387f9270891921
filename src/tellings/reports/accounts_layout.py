"""Rival accounts laid out: who tells each, their disputes, and what no one contests."""

from tellings.core.results import Account, Accounts, Quote
from tellings.reports.characters import one_line
from tellings.reports.dispute_layout import dispute_parts
from tellings.reports.entries import entries, entry
from tellings.reports.own_words import MARK
from tellings.reports.view import Listing, Part
from tellings.reports.wording import NOTHING_FOUND, counted, listed, readable_date, sentence

BEST_OF_ACCOUNT = 5
BEST_UNDISPUTED = 6
NAMED_SPEAKERS = 5


def accounts_title(result: Accounts) -> str:
    return result.topic or ("Claims compared" if result.accounts else "All documents")


def accounts_summary(result: Accounts) -> str:
    if not (result.accounts or result.undisputed or result.disputes):
        return NOTHING_FOUND
    disputes = counted(len(result.disputes), "dispute") if result.disputes else "no disputes"
    if len(result.accounts) > 1:
        return f"{len(result.accounts)} accounts and {disputes}."
    if not result.accounts:
        return f"No account stands out; {disputes}."
    if result.disputes:
        return f"One account, with {disputes} over its details."
    return "One account: no rival and no dispute was found."


def accounts_parts(result: Accounts) -> list[Part]:
    listings = tuple(account_listing(result, index) for index in range(len(result.accounts)))
    parts = [Part(heading="", listings=listings, facing=True, role="accounts")] if listings else []
    if result.disputes:
        parts += [
            Part(heading="Disputes", role="disputes"),
            *dispute_parts(result.disputes, 2, result.accounts),
        ]
    if result.undisputed:
        agreed = Listing(entries=entries(result.undisputed, best=BEST_UNDISPUTED), under="")
        remark = "Nothing found contradicts these. That does not make them true."
        parts.append(Part(heading="Undisputed", remark=remark, listings=(agreed,)))
    return parts


def account_listing(result: Accounts, index: int, names: int = NAMED_SPEAKERS) -> Listing:
    account = result.accounts[index]
    own = heading_quote(account)
    typed = own is None and "claims" in result.settings
    return Listing(
        entries=entries(account.sentences, best=BEST_OF_ACCOUNT, heading=account.claim),
        claim_entry=entry(own) if own else None,
        label=f"Account {index + 1}",
        claim=one_line(account.claim),
        told_by=_told_by(account, names) if account.sentences else "",
        caption=" · ".join(counts(account)),
        own_words=(f"This claim is in {MARK}, and is not a quote.",) if typed else (),
        account=index,
        under=account.claim,
    )


def heading_quote(account: Account) -> Quote | None:
    """The sentence that is its claim, however its source now breaks its lines."""
    claim = one_line(account.claim)
    return next((quote for quote in account.sentences if one_line(quote.text) == claim), None)


def counts(account: Account) -> list[str]:
    """Both sources and speakers: seven outlets that repeat one witness are one witness."""
    if not account.sentences:
        return ["No sentence tells it."]
    facts = [
        counted(len(account.sentences), "sentence"),
        counted(account.independent_sources, "independent source"),
    ]
    if account.speakers:
        facts.append(counted(len(account.speakers), "speaker"))
    if account.first_seen:
        facts.append(one_line(f"first seen {readable_date(account.first_seen)}"))
    return facts


def _told_by(account: Account, names: int) -> str:
    if not account.speakers:
        return "No speaker was identified."
    only = ", the only speaker identified" if len(account.speakers) == 1 else ""
    return sentence(f"Told by {listed(account.speakers, names)}{only}")
