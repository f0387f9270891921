"""Our side of peers/torch_peer.py: `JOB_JSON TASK`. It prints the seconds of work alone."""

import json
import sys
import time
from pathlib import Path

from tellings.core.cache import MemoryCache
from tellings.models.runtime import Models

if __name__ == "__main__":
    job, task = json.loads(Path(sys.argv[1]).read_text()), sys.argv[2]
    inputs = [item if isinstance(item, str) else tuple(item) for item in job[task]]
    run = getattr(Models(MemoryCache()), "read" if task == "infer" else task)
    run(inputs[:1])
    start = time.perf_counter()
    run(inputs[1:])
    print(time.perf_counter() - start)
