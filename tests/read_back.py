"""Reading small files back, for the tests of the readers."""

from tellings.core.documents import Document
from tellings.readers.discovery import SourceFile
from tellings.readers.reader import Reader, ReadOptions
from tellings.text.sentences import split_sentences

# Fiction, as is every sample in these tests.
TITLE = "Swing bridge jams open at Tarn Quay"
SENTENCES = [
    [
        "The swing bridge at Tarn Quay jammed open at 6:15 a.m. on Monday, and Dr. Odile Verhaegen "
        "of the harbour office said that a well-known fault in pump No. 2 was to blame.",
        "Traffic queued past the café for three hours.",
    ],
    [
        "“We warned them in April,” said Ms. Renée Abara, who has worked the bridge since 2019.",
        "“Nobody came.”",
        "Repairs will cost about £40,000, according to a U.S. supplier’s estimate.",
    ],
    ["The council meets on Friday."],
]
PARAGRAPHS = [" ".join(paragraph) for paragraph in SENTENCES]
WRITTEN = [sentence for paragraph in SENTENCES for sentence in paragraph]
ARTICLE = f"{TITLE}\nQuayside Post, 14 March 2031\n\n" + "\n\n".join(PARAGRAPHS) + "\n"


def passages(document):
    return [document.text[span.start : span.end] for span in document.spans]


def sentences(document, language="en"):
    return [
        text[start:end]
        for text in passages(document)
        for start, end in split_sentences(text, language)
    ]


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


class Reading:
    """Writes a file and reads it. One reader, and so one parser process, serves many tests."""

    def __init__(self, reader, folder):
        self.reader, self.folder = reader, folder

    def all(self, name, content=None, **options):
        path = self.folder / name if content is None else write(self.folder / name, content)
        file = SourceFile(path, path.name)
        if not options:
            return list(self.reader.read(file))
        with Reader(ReadOptions(**options)) as reader:
            return list(reader.read(file))

    def one(self, name, content=None, **options):
        [document] = self.all(name, content, **options)
        assert isinstance(document, Document), document
        return document


def told(document, *fields):
    """Each passage's text, followed by these fields of its metadata."""
    found = map(document.passage, range(len(document.spans)))
    return [(p.text, *(p.metadata.get(field) for field in fields)) for p in found]
