import os
from hashlib import blake2b
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import settings
from support import ROOT

from tellings.core.paths import models_folder

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_folders(tmp_path_factory):
    """Keep tests out of the user's cache and data, but share the downloaded models."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TELLINGS_MODELS", os.fspath(models_folder()))
        patch.setenv("TELLINGS_CACHE", os.fspath(tmp_path_factory.mktemp("cache")))
        patch.setenv("TELLINGS_DATA", os.fspath(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="session", autouse=True)
def remembered_outputs(own_folders):
    """Run a model once on each input, for all the tests in this process and all later runs."""
    from tellings.models.network import Network
    from tellings.store.local.cache import DiskCache

    folder = models_folder().parent / "test-outputs"
    folder.mkdir(parents=True, exist_ok=True)
    cache, run = DiskCache(folder), Network.run

    def remembered(network, item, tuning=None):
        asked = str(network.model.folder), item, tuning and tuning.version
        key = blake2b(ascii(asked).encode(), digest_size=16).digest()
        if known := cache.get([key]):
            return np.frombuffer(known[key], np.float32).copy()
        output = run(network, item, tuning)
        cache.put({key: output.tobytes()})
        return output

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Network, "run", remembered)
        yield
    cache.close()


@pytest.fixture(scope="session")
def data():
    """The benchmarks' data, for a few extra checks. It is other people's, so CI may lack it."""
    folder = Path(os.environ.get("TELLINGS_BENCHMARK_DATA") or ROOT / "data")
    if not folder.is_dir():
        pytest.skip("there is no benchmark data (docs/benchmarks/data.md)")
    return folder


@pytest.fixture(scope="session")
def models():
    from tellings.core.cache import MemoryCache
    from tellings.models.runtime import Models

    return Models(MemoryCache())


@pytest.fixture
def cli():
    """Run the command in this process. The result has exit_code, stdout and stderr."""
    from tellings.cli.main import main

    def run(*arguments):
        return CliRunner().invoke(main, [str(a) for a in arguments], catch_exceptions=False)

    return run
