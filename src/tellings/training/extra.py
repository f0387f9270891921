"""Whether the `train` extra is installed."""

from importlib.util import find_spec

from tellings.core.errors import TellingsError


def require_torch() -> None:
    if find_spec("torch") is None:
        raise TellingsError(
            'Training needs torch. In a clone of Tellings, run: pip install ".[train]"'
        )
