"""Wire copies count once: a sentence stands where it first ran, and lists where else it did."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tellings.models.arrays import Floats
from tellings.results import Copy
from tellings.retrieval.sentences import Sentence
from tellings.text.copies import group_copies

_COPIED_SHARE = 0.4  # of a document's sentences
_FEWEST_SHARED = 3
_TRIMMED, _REWORDED = 0.85, 0.93  # cosines, without and with new words
_WORD = re.compile(r"\d+(?:[.,:]\d+)*|[^\W\d]+(?:['’]t)?")
_DECISIVE = re.compile(
    r"\d.*|no|not|never|none|nobody|.+n['’]t|one|two|three|four|five|six|seven|eight|nine|ten|eleven"
    r"|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|(?:dozen|hundred|thousand|.illion)s?"
)


def fold_copies(sentences: Sequence[Sentence]) -> list[Sentence]:
    """The sentences less their near-copies, in the same order, with `origin` and `copies` set."""
    age = _seniority(sentences)
    eldest = sorted(range(len(sentences)), key=lambda i: age[sentences[i].document])
    groups = [[eldest[i] for i in g] for g in group_copies([sentences[i].text for i in eldest])]
    sizes = Counter(sentence.document for sentence in sentences)
    taken: dict[str, Counter[str]] = defaultdict(Counter)
    for first, *rest in groups:
        for document in {sentences[i].document for i in rest} - {sentences[first].document}:
            taken[document][sentences[first].document] += 1
    origin = {}
    for document in sorted(sizes, key=age.__getitem__):
        origin[document] = document
        for source, shared in taken[document].most_common(1):
            enough = max(_COPIED_SHARE * sizes[document], min(_FEWEST_SHARED, sizes[document]))
            if shared >= enough:
                origin[document] = origin[source]
    kept = {
        first: replace(
            _with_copies(sentences[first], [sentences[i] for i in rest]),
            origin=origin[sentences[first].document],
        )
        for first, *rest in groups
    }
    return [kept[i] for i in sorted(kept)]


def fold_rewordings(sentences: Sequence[Sentence], vectors: Floats) -> dict[int, Sentence]:
    """By index, the sentences less those that a wire copy only reworded."""
    kept = dict(enumerate(sentences))
    rows = defaultdict(list)
    for row, sentence in enumerate(sentences):
        rows[sentence.document].append(row)
    for row, sentence in enumerate(sentences):
        originals = rows.get(sentence.origin)
        if sentence.origin == sentence.document or not originals:
            continue
        cosines = vectors[originals] @ vectors[row]
        best = originals[int(np.argmax(cosines))]
        if _only_reworded(sentence.text, sentences[best].text, float(cosines.max())):
            kept[best] = _with_copies(kept[best], [kept.pop(row)])
    return kept


def _only_reworded(copy: str, original: str, cosine: float) -> bool:
    """A changed name, number or negation makes a new sentence, however like the old it is."""
    ours, theirs = (set(_WORD.findall(text[:1].lower() + text[1:])) for text in (copy, original))
    if any(word[0].isupper() or _DECISIVE.fullmatch(word) for word in ours ^ theirs):
        return False
    return cosine >= (
        _REWORDED if any(len(word) > 3 for word in ours - theirs - {"that"}) else _TRIMMED
    )


def _with_copies(sentence: Sentence, others: Sequence[Sentence]) -> Sentence:
    copies = list(sentence.copies)
    for other in others:
        copies += [Copy(other.passage.document.source, other.document), *other.copies]
    distinct = (copy for copy in dict.fromkeys(copies) if copy.document != sentence.document)
    return replace(sentence, copies=tuple(distinct))


def _seniority(sentences: Sequence[Sentence]) -> dict[str, tuple[str, bool, str]]:
    """A sort key for each document. On one day, one that credits another's outlet is the later."""
    documents = {sentence.document: sentence.passage.document for sentence in sentences}
    outlets = {document.metadata.get("outlet", "") for document in documents.values()} - {""}
    keys = {}
    for name, document in documents.items():
        edges = f"{document.text[:200]} {document.text[-200:]}"
        credits = any(outlet in edges for outlet in outlets - {document.metadata.get("outlet")})
        keys[name] = (document.metadata.get("date", "unknown"), credits, name)
    return keys
