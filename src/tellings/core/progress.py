"""How long work tells its caller what it is doing."""


class Progress:
    """Ignores everything. The command line and the page each pass a subclass."""

    def update(self, task: str, done: int, total: int | None = None) -> None:
        """`done` of `total` units of `task`, such as "Reading files", are finished."""

    def notice(self, message: str) -> None:
        """Something that the user should know, and that does not stop the work."""


SILENT = Progress()
