"""The user's own folders. Nothing is ever written among their documents."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """What can be made again: indexed copies of plain folders, and models."""
    return Path(os.environ.get("TELLINGS_CACHE") or platformdirs.user_cache_path("tellings"))


def data_folder() -> Path:
    """What cannot be made again: saved reports."""
    return Path(os.environ.get("TELLINGS_DATA") or platformdirs.user_data_path("tellings"))


def models_folder() -> Path:
    return Path(os.environ.get("TELLINGS_MODELS") or cache_folder() / "models")
