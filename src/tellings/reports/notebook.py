"""How a result shows itself in Jupyter."""

from tellings.core.results import Report
from tellings.reports.citations import full_citation
from tellings.reports.html_markup import Markup, article, element, stylesheet
from tellings.reports.layout import lay_out
from tellings.reports.view import Entry

# Without these, a notebook typesets whatever stands between two dollar signs as mathematics.
_NO_MATHS = "tex2jax_ignore mathjax_ignore"


def as_html(result: Report) -> str:
    """A fragment whose styles touch nothing else in the notebook."""
    report = article(lay_out(result), _cite, fold=True)
    styles = element("style", stylesheet())
    return str(element("div", styles, report, class_=f"tellings notebook {_NO_MATHS}"))


def _cite(entry: Entry) -> Markup:
    return element("span", entry.citation, title=full_citation(entry.quote))
