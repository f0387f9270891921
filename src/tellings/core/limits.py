"""How much input Tellings takes. Each limit lies well above real use (docs/formats.md)."""

from numbers import Integral

from tellings.core.errors import UsageError

MEGABYTE = 1_000_000

# Files. JSONL, CSV, CAR and mbox are read a record at a time, so only their records are limited.
TEXT_BYTES = 50 * MEGABYTE  # text, Markdown, HTML or JSON; also the XML of a DOCX
BINARY_BYTES = 500 * MEGABYTE  # PDF and DOCX, which hold pictures
MESSAGE_BYTES = 100 * MEGABYTE
RECORD_BYTES = 20 * MEGABYTE
PAGES = 20_000
PDF_WORDS = 3_000_000
PIXELS = 120_000_000  # in a picture; an A2 sheet at 300 dots an inch has 35 million
PARAGRAPHS = 1_000_000  # in one document
PROBLEMS = 1_000  # listed for one file; the rest are counted
COLUMNS = 2_000
EXPANSION = 200  # times a compressed file's size...
EXPANSION_FREE_BYTES = 20 * MEGABYTE  # ...once it has passed this
NESTING = 100  # JSON, CBOR and folders
ATTACHMENT_NESTING = 10

# The process that runs the parsers of PDF, DOCX, HTML, Markdown and e-mail.
PARSER_SECONDS = 120  # without finishing a page, a message or the file
PARSER_MEMORY_BYTES = 1_500 * MEGABYTE

# Longer ones are cut, not refused.
PASSAGE_CHARACTERS = 10_000
SENTENCE_CHARACTERS = 1_500

OUTLINE_BYTES = 1 * MEGABYTE  # a typed outline
OUTLINE_HEADINGS = 2_000  # in one outline
OUTLINE_DEPTH = 20
HEADING_CHARACTERS = 1_000
QUERY_CHARACTERS = 10_000
COUNT = 10_000  # results asked for at once

CACHE_BYTES = 500 * MEGABYTE  # of model outputs in one library; the oldest make room
CLUSTER_OUTPUTS = 500_000  # likewise in OpenSearch, where one takes up to about a kilobyte


def check_query(text: str) -> None:
    """Refuse a query, claim or topic that is empty or too long."""
    if len(text) > QUERY_CHARACTERS:
        raise UsageError(
            f"The query has {len(text):,} characters, and the limit is {QUERY_CHARACTERS:,}. "
            "Shorten it to a sentence or a few words."
        )
    if not text.strip():
        raise UsageError("The query is empty. Give a few words to look for.")


def megabytes(size: int) -> str:
    return f"{size / MEGABYTE:,.0f} MB"


def check_count(name: str, count: object) -> None:
    """Refuse a number of results that is not a whole number from 1 to COUNT."""
    if isinstance(count, bool) or not isinstance(count, Integral) or not 1 <= int(count) <= COUNT:
        raise UsageError(f"{name} is {count!r}. Give a whole number from 1 to {COUNT:,}.")
