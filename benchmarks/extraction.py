"""How many sentences survive being typeset and read back: python -m benchmarks.extraction

Wikinews articles are set in each layout of tests/layouts.py, and LibreOffice prints them to PDF.
"""

import argparse
import csv
import time

from benchmarks.common import DATA, WORK, table
from tellings.readers.discovery import SourceFile
from tellings.readers.reader import Reader
from tellings.text.cleaning import squeezed
from tellings.text.sentences import split_sentences
from tests.layouts import LAYOUTS, convert, write_docx


def articles(year, count):
    path = DATA / f"news/wikinews/wikinews_{year}.csv"
    with path.open(encoding="utf-8", newline="") as file:
        for row in list(csv.DictReader(file))[:count]:
            lines = map(squeezed, row["text"].replace("\u200d", "").split("\n"))  # it has no shape
            yield squeezed(row["title"]), [line for line in lines if line.endswith((".", '."'))]


def sentences(paragraphs):
    return [text[start:end] for text in paragraphs for start, end in split_sentences(text)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--year", choices=["2019", "2020"], default="2020")
    parser.add_argument("--articles", type=int, default=40)
    parser.add_argument("--show", action="store_true", help="print the sentences that differ")
    options = parser.parse_args()
    sections = list(articles(options.year, options.articles))
    written = sentences(text for _, paragraphs in sections for text in paragraphs)
    known = {*written, *sentences(heading for heading, _ in sections)}
    folder = WORK / f"extraction-{options.year}-{options.articles}"
    folder.mkdir(parents=True, exist_ok=True)
    if missing := [name for name in LAYOUTS if not (folder / f"{name}.pdf").exists()]:
        made = [write_docx(folder / f"{n}.docx", "News", sections, LAYOUTS[n]) for n in missing]
        convert(made, "pdf", folder)
    rows = []
    with Reader() as reader:
        for name in [*(f"{name}.pdf" for name in LAYOUTS), "journal.docx"]:
            started = time.perf_counter()
            document, *_ = reader.read(SourceFile(folder / name, name))
            seconds = time.perf_counter() - started
            read = sentences(document.text[span.start : span.end] for span in document.spans)
            wrong = [sentence for sentence in read if sentence not in known]
            unhyphenated = {sentence.replace("-", "") for sentence in known}
            hyphens = sum(sentence.replace("-", "") in unhyphenated for sentence in wrong)
            found = sum(map(set(read).__contains__, written)) / len(written)
            pages = len(document.page_starts) or ""
            rows.append(
                (name, pages, f"{found:.1%}", hyphens, len(wrong) - hyphens, f"{seconds:.1f}")
            )
            if options.show:
                print(*(f"{name}: {sentence!r}" for sentence in wrong), sep="\n")
    print(f"{len(written):,} sentences written")
    print(table(("File", "Pages", "Read exactly", "Wrong hyphen", "Other wrong", "Seconds"), rows))


if __name__ == "__main__":
    main()
