"""Downloads from the Hugging Face hub: the only use of the network for a local library.

Three public files at a fixed revision need none of the hub client, which would keep a second
copy of each, report its use, and draw its own progress bars.
"""

import os
import ssl
from collections.abc import Iterator, Sequence
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

import certifi

from tellings.core.errors import ModelError
from tellings.core.limits import MEGABYTE
from tellings.core.progress import Progress
from tellings.models.catalogue import Pretrained


def download(model: Pretrained, names: Sequence[str], folder: Path, progress: Progress) -> None:
    hub = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
    if os.environ.get("HF_HUB_OFFLINE", "").lower() in {"1", "true", "yes", "on"}:
        raise _unreachable(model, hub, "HF_HUB_OFFLINE is set")
    progress.notice(
        f"Downloading the {model.role} model {model.repository} ({model.megabytes} MB) from "
        f"{hub}. This happens once, and none of your text is sent."
    )
    task, received = f"Downloading {model.name} (MB)", 0
    for name in names:
        with (folder / name).open("wb") as file:
            for chunk in _chunks(model, hub, name):
                received += file.write(chunk)
                progress.update(task, min(received // MEGABYTE, model.megabytes), model.megabytes)
    progress.update(task, model.megabytes, model.megabytes)


def _chunks(model: Pretrained, hub: str, name: str) -> Iterator[bytes]:
    trust = ssl.create_default_context()
    trust.load_verify_locations(certifi.where())  # Python on macOS has no roots of its own.
    url = f"{hub}/{model.repository}/resolve/{model.revision}/{name}"
    try:
        timeout = float(os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT") or 30)
        with urlopen(url, timeout=timeout, context=trust) as response:
            while chunk := response.read(MEGABYTE):
                yield chunk
            if response.length:
                raise _unreachable(model, hub, f"the connection closed in the middle of {name}")
    except (OSError, HTTPException, ValueError) as error:
        raise _unreachable(model, hub, str(getattr(error, "reason", error))) from error


def _unreachable(model: Pretrained, hub: str, cause: str) -> ModelError:
    return ModelError(
        f"Cannot download {model.repository} from {hub}: {cause}. Check the connection and try "
        "again, or copy the models here and run `tellings models --from FOLDER`."
    )
