"""The events that the page opens with, kept until the documents change."""

from tellings.core.results import Events
from tellings.library.anchors import holds
from tellings.library.api import Library


class StartScreen:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._kept: tuple[object, Events] | None = None

    def events(self) -> Events:
        library, kept = self._library, self._kept
        library.refresh()
        state = library.store.counts(), library.status().files
        if kept is None or kept[0] != state or not self._titles_stand(kept[1]):
            self._kept = kept = state, library.events()
        return kept[1]

    def _titles_stand(self, found: Events) -> bool:
        """One word put for another changes no count."""
        titles = [event.title for event in found.events]
        documents = self._library.store.documents([title.document for title in titles])
        return all(t.document in documents and holds(documents[t.document], t) for t in titles)
