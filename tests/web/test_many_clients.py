"""Eight clients ask while every file of their source is rewritten and read again."""

import re
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from web.rooms import TELLINGS, ask, serving

TOWNS = ("Alder", "Birch", "Cedar", "Damson", "Elder", "Fennel", "Gorse", "Hazel")
EDITIONS = 3


def story(town, edition):
    filler = "".join(
        f"Line {n} of edition {edition} fills the page.\n\n" for n in range(99 * edition)
    )
    return f"{filler}The gauge at {town} read {edition} metres."


def publish(folder, edition):
    for town in TOWNS:
        draft = folder.parent / "draft"
        draft.write_text(story(town, edition))
        draft.replace(folder / f"{town}.txt")


@pytest.mark.parametrize("source", ["folder", "library"])
def test_eight_clients_get_right_answers_during_a_reindex(tmp_path, cli, source):
    folder, library = tmp_path / "folder", tmp_path / "library"
    folder.mkdir()
    publish(folder, 1)
    assert cli("index", library, folder).exit_code == 0
    finished = threading.Event()
    everyone_has_answered = threading.Barrier(len(TOWNS) + 1, timeout=120)

    def edition_seen(town):
        (quote,) = ask(room.api, town)["result"]["passages"]
        edition = int(re.fullmatch(rf"The gauge at {town} read (\d) metres\.", quote["text"])[1])
        assert story(town, edition)[quote["start"] : quote["end"]] == quote["text"]
        assert quote["document"] == f"{town}.txt"
        return edition

    def keep_asking(town):
        seen = [edition_seen(town)]
        everyone_has_answered.wait()
        while not finished.wait(0.05):
            seen.append(edition_seen(town))
        return [*seen, edition_seen(town)]

    with serving(tmp_path / source) as room, ThreadPoolExecutor(len(TOWNS)) as pool:
        clients = [pool.submit(keep_asking, town) for town in TOWNS]
        try:
            everyone_has_answered.wait()
            for edition in range(2, EDITIONS + 1):
                publish(folder, edition)
                command = ["index", library, folder] if source == "library" else ["status", folder]
                subprocess.run([*TELLINGS, *command], check=True, capture_output=True)
        finally:
            finished.set()
        for seen in (client.result() for client in clients):
            assert seen == sorted(seen) and (seen[0], seen[-1]) == (1, EDITIONS) and len(seen) > 2
