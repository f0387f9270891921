"""Wire copies count once: a sentence stands where it first ran, and lists where else it did."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tellings.core.results import Copy
from tellings.models.arrays import Floats
from tellings.retrieval.document_sentences import Sentence
from tellings.retrieval.reprints import WORD, adds_no_fact, seniority
from tellings.text.copies import group_copies

_COPIED_SHARE = 0.4  # of a document's sentences
_FEWEST_SHARED = 3
_TRIMMED, _REWORDED = 0.85, 0.93  # cosines, without and with new words


def fold_copies(sentences: Sequence[Sentence]) -> list[Sentence]:
    """The sentences less their near-copies, in the same order, with `origin` and `copies` set."""
    documents = {sentence.document: sentence.passage.document for sentence in sentences}
    age = {name: (*key, name) for name, key in seniority(documents.values()).items()}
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
    if not (adds_no_fact(copy, original) and adds_no_fact(original, copy)):
        return False
    ours, theirs = (set(WORD.findall(text.lower())) for text in (copy, original))
    return cosine >= (
        _REWORDED if any(len(word) > 3 for word in ours - theirs - {"that"}) else _TRIMMED
    )


def _with_copies(sentence: Sentence, others: Sequence[Sentence]) -> Sentence:
    copies = list(sentence.copies)
    for other in others:
        copies += [Copy(other.passage.document.source, other.document), *other.copies]
    distinct = (copy for copy in dict.fromkeys(copies) if copy.document != sentence.document)
    return replace(sentence, copies=tuple(distinct))
