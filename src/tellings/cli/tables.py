"""Tables as plain aligned text, the same in a terminal and in a file."""

import io
from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

_UNBOUNDED = 100_000  # A row that wrapped could no longer be read by grep or awk.


def table(rows: Sequence[Sequence[str]], labels: int = 1) -> str:
    """`labels` columns of words on the left, then figures."""
    grid = Table.grid(padding=(0, 2))
    for column in range(len(rows[0])):
        grid.add_column(justify="left" if column < labels else "right", no_wrap=True)
    for row in rows:
        grid.add_row(*map(Text, row))
    text = io.StringIO()
    Console(file=text, width=_UNBOUNDED, color_system=None, force_terminal=False).print(grid)
    return "".join(line.rstrip() + "\n" for line in text.getvalue().splitlines())
