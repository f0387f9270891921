"""How much of a model's context some text takes, without knowing its tokenizer."""

# English prose runs at about four bytes a token; names, dates and numbers at about three.
_BYTES_A_TOKEN = 3


def tokens_in(line: str) -> int:
    """On the high side, and with one for the line's end."""
    return len(line.encode(errors="replace")) // _BYTES_A_TOKEN + 2
