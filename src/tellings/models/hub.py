"""Downloads from the Hugging Face hub: the only use of the network for a local library."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from huggingface_hub import constants, hf_hub_download
from huggingface_hub.utils.tqdm import tqdm

from tellings.core.errors import ModelError
from tellings.core.limits import MEGABYTE
from tellings.core.progress import Progress
from tellings.models.catalogue import Pretrained


def download(model: Pretrained, names: Sequence[str], folder: Path, progress: Progress) -> None:
    """The pinned revision's files. Nothing is written outside `folder`."""
    hub = (os.environ.get("HF_ENDPOINT") or constants.ENDPOINT).rstrip("/")
    progress.notice(
        f"Downloading the {model.role} model {model.repository} ({model.megabytes} MB) from "
        f"{hub}. This happens once, and none of your text is sent."
    )
    task, received = f"Downloading {model.name} (MB)", 0.0

    class Bar(tqdm):
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"disable": True})  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            nonlocal received
            received += (n or 0) / MEGABYTE
            progress.update(task, min(int(received), model.megabytes), model.megabytes)

    try:
        with _unobserved():
            for name in names:
                hf_hub_download(
                    model.repository,
                    name,
                    revision=model.revision,
                    local_dir=folder,
                    cache_dir=folder / ".cache",
                    endpoint=hub,
                    token=os.environ.get("HF_TOKEN") or False,  # never a stored login
                    tqdm_class=Bar,
                )
    except Exception as error:  # The errors of the hub and of its HTTP client have no common base.
        if isinstance(error, OSError) and error.errno:
            raise  # from the disk
        cause = " ".join(str(error.__cause__ or error).split()).rstrip(".")
        raise ModelError(
            f"Cannot download {model.repository} from {hub}: {cause}. Check the connection and try "
            "again, or copy the models here and run `tellings models --from FOLDER`."
        ) from error
    progress.update(task, model.megabytes, model.megabytes)


@contextmanager
def _unobserved() -> Iterator[None]:
    """No telemetry, and no Xet, which keeps logs and chunks in the user's home.

    The hub reads its variables once, on import, and the program around us may have other wishes.
    """
    before = constants.HF_HUB_DISABLE_TELEMETRY, constants.HF_HUB_DISABLE_XET
    constants.HF_HUB_DISABLE_TELEMETRY = constants.HF_HUB_DISABLE_XET = True
    try:
        yield
    finally:
        constants.HF_HUB_DISABLE_TELEMETRY, constants.HF_HUB_DISABLE_XET = before
