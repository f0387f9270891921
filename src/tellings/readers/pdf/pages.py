"""One page of a PDF, as its reader sees it."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Any

from tellings.readers.options import UnreadableError
from tellings.readers.pdf import ink, ocr, strikes
from tellings.readers.pdf.annotations import Annotations
from tellings.readers.pdf.deletions import DARK, Deletions
from tellings.readers.pdf.drawings import Cover, Drawings
from tellings.readers.pdf.drop_caps import with_drop_caps_joined
from tellings.readers.pdf.forms import field_words
from tellings.readers.pdf.layout import Box, Word, rows_of
from tellings.readers.pdf.ligatures import STAND_IN
from tellings.readers.pdf.words import PageText

_STAMP_WORDS = 15  # with no more typed words than a court's stamp, any large picture is a scan
_SCAN_SHARE = 0.04  # of a page: a few pasted lines, and more than a logo
_OUTLINES = 100  # paths on a page without text, which may be letters
# The grounds that are printed on a bar, such as "(b)(6)", "b7C" or "s.40".
_EXEMPTION = re.compile(r"(?:\(?b\)? ?\(?\d\)?(?: ?\(?[a-f]\)?)?|s\.? ?\d+\S*|redacted|\W)+", re.I)
_GROUNDS = re.compile(rf"(?=.*\w){_EXEMPTION.pattern}", re.I)


class PageReader:
    """After `read`, `scanned` says if OCR gave any words, and `unread` why it could not."""

    def __init__(self, page: Any, number: int, language: str, alive: Callable[[], None]) -> None:
        self._page, self._language, self._alive = page, language, alive
        self._text = PageText(page)
        self._drawings = Drawings(page, self._text.frame)
        self.annotations = Annotations(page, number, self._text.frame)
        self.height = self._text.frame.page.height
        self.scanned = self._text.invisible
        self.unread: str | None = None

    def read(self) -> list[Word]:
        typed = self._text.words
        letters = "".join(word.text for word in typed)
        # The fonts do not say which letters their shapes are.
        garbled = len(STAND_IN.findall(letters)) > 0.2 * len(letters)
        words = [] if garbled else with_drop_caps_joined(self._shown(), self._language)
        if garbled or (not self.scanned and self._holds_scan()):
            try:
                words = self._with_scan(words, [] if garbled else typed)
            except UnreadableError as error:
                self.unread = error.reason
        return [*words, *field_words(self.annotations.fields, words, self._language)]

    @cached_property
    def _glance(self) -> ink.Picture:
        return ink.rendered(self._page, self._text.frame, ink.GLANCE)

    def _shown(self) -> list[Word]:
        """The typed words, less those that are struck or hidden."""
        drawings, annotations, page = self._drawings, self.annotations, self._text.frame.page
        covers = [*drawings.covers, *annotations.covers]
        # A scanner may put its text below the picture of the page.
        covers += (cover for cover in drawings.pictures if _area(cover.box) < 0.3 * _area(page))
        deletions = Deletions(self._text.words)
        for rule in (*drawings.rules, *annotations.rules):
            deletions.strike(rule)
        for rule in annotations.strikes:
            deletions.strike(rule, certain=True)
        for cover in covers if self._text.words else ():
            self._look_under(cover, deletions)
        for frame in () if annotations.fields else drawings.frames:
            _look_within(frame, deletions)
        for field in annotations.fields:
            box = field.box._replace(bottom=field.box.bottom + 3, top=field.box.top - 3)
            deletions.hide(deletions.under(box), box, "filled")
        bars = []
        if self.scanned and drawings.pictures:  # a rough look takes half the time
            picture = ink.rendered(self._page, self._text.frame, strikes.SCALE, rough=True)
            bars = ink.solid_bars(picture)
            strikes.strike_out(deletions, picture, ((w, _letter_box(w)) for w in self._text.words))
        for bar in (*annotations.redactions, *bars):
            deletions.bar(bar)
        return deletions.applied(self._text.letters)

    def _look_under(self, cover: Cover, deletions: Deletions) -> None:
        """The drawing says where to look. The rendered page says what can be seen there."""
        box, dark = cover.box, cover.grey is not None and cover.grey < DARK
        if not dark and cover.layer < self._drawings.first_text and box.height > 30:
            return  # a background
        words = deletions.under(box)
        if not words:
            plain = cover.grey is not None and cover.grey > 0.97 and not cover.outlined
            if not plain and deletions.gap_marks(cover._replace(grey=cover.grey or 0)):
                pixels = self._glance.part(_inset(box))
                if ink.is_even(pixels) and (cover.grey is not None or pixels.max() < 255 * DARK):
                    deletions.mark(deletions.gap_marks(cover._replace(grey=pixels.max() / 255)))
            return
        hidden, visible = list[Word](), list[Word]()
        for word in words:
            on_top = cover.layer > self._drawings.layer_of(self._text.source(word))
            if dark or on_top:
                pixels = self._glance.part(_inset(_shared(ink.box_of(word), box)))
                # The grounds for a redaction may be printed over the hidden words.
                barred = on_top and pixels.size and (pixels < 255 * DARK).mean() > 0.6
                (hidden if barred or ink.is_even(pixels) else visible).append(word)
        if dark and _EXEMPTION.fullmatch(" ".join(word.text for word in visible)[:80]):
            deletions.hide(visible, box)
        deletions.hide(hidden, box)

    def _holds_scan(self) -> bool:
        """Whether pictures on the page show print that is not among its typed words."""
        typed, page = self._text.words, _area(self._text.frame.page)
        boxes = [picture.box for picture in self._drawings.pictures]
        covered = sum(map(_area, boxes))
        if not typed:
            return covered > 0 or self._drawings.paths > _OUTLINES
        if covered < _SCAN_SHARE * page:
            return False
        rest = ink.Picture(self._glance.pixels.copy(), self._glance.scale)
        rest.erase([ink.box_of(word) for word in typed])
        if len(typed) <= _STAMP_WORDS and covered > 0.6 * page:
            return not ink.is_even(rest.pixels)
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        large = [box for box in boxes if _area(box) > _SCAN_SHARE * page]
        # Some scanners cut a page into strips.
        areas = large or [Box(min(lefts), min(tops), max(rights), max(bottoms))]
        return any(ink.is_written(rest.part(area)) for area in areas)

    def _with_scan(self, words: list[Word], typed: list[Word]) -> list[Word]:
        picture = ink.rendered(self._page, self._text.frame, ocr.SCALE)
        added = [field.box for field in self.annotations.fields] + self.annotations.typed_boxes
        picture.erase([*map(ink.box_of, typed), *added])
        scan = ocr.recognise(picture, self._language, self._alive)
        # A chart's labels, or a shop's sign, are no part of the text round the picture.
        longest = max(map(_lettered, rows_of(scan.words)), default=0)
        if longest < (4 if len(typed) > _STAMP_WORDS else 1):
            return words
        if scan.turned:  # the typed stamps go above and below it
            shift = {True: -self.height / 2, False: scan.height - self.height / 2}
            words = [
                w._replace(baseline=w.baseline + shift[2 * w.baseline < self.height]) for w in words
            ]
        self.scanned, self.height = True, scan.height
        return [*words, *(word._replace(order=word.order + len(typed)) for word in scan.words)]


def _look_within(frame: Box, deletions: Deletions) -> None:
    """Records offices also redact with an outline, which is empty or holds only the grounds."""
    words = deletions.under(frame)
    if words and not _GROUNDS.fullmatch(" ".join(word.text for word in words)[:80]):
        return
    marks = deletions.gap_marks(Cover(frame, 0, grey=1))
    if marks and words:
        deletions.hide(words, frame)
    else:
        deletions.mark(mark for mark in marks if deletions.interrupts_prose(mark))


def _letter_box(word: Word) -> Box:
    top, bottom = word.baseline - 0.75 * word.size, word.baseline + 0.2 * word.size
    return Box(word.left, top, word.right, bottom)


def _lettered(row: list[Word]) -> int:
    return sum(any(map(str.isalpha, word.text)) for word in row)


def _area(box: Box) -> float:
    return box.width * box.height


def _inset(box: Box) -> Box:
    return Box(box.left + 1, box.top + 1, box.right - 1, box.bottom - 1)


def _shared(one: Box, other: Box) -> Box:
    return Box(*map(max, one[:2], other[:2]), *map(min, one[2:], other[2:]))
