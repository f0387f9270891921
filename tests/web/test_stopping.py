import time
from concurrent.futures import ThreadPoolExecutor

import httpx
from web.rooms import serving, write_files


def test_progress_shows_during_a_long_question_and_ctrl_c_does_not_wait_for_it(folder):
    with ThreadPoolExecutor(1) as pool:
        with serving(folder) as room:
            write_files(folder, {f"{n}.txt": f"Weir {n} held.\n\n" * 400 for n in range(3000)})
            asking = pool.submit(
                httpx.post,
                f"{room.origin}/api/answers?token={room.token}",
                json={"kind": "search", "text": "weir"},
                timeout=120,
                trust_env=False,
            )
            while not (step := room.api.get("/api/progress").json()) and not asking.done():
                time.sleep(0.05)
        assert step["task"].startswith("Reading")
        assert asking.result().status_code == 503 and "was stopped" in asking.result().text
