"""A tool for each question that the page may ask, with the same options: none names a file."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any

from pydantic import Field

from tellings.core.filters import make_filters
from tellings.library.api import Library
from tellings.library.options import options_of
from tellings.library.questions import KINDS, Conditions, Question, page_options
from tellings.mcp.session import Session

# Where the method's own docstring speaks of Python, or of a file.
_DESCRIPTIONS = {
    "outline": "Put the best passages under each heading. `outline` is the text itself: a title "
    "and its headings, in Markdown or indented.",
    "check": "Check each sentence and quotation of a draft against the documents. `draft` is the "
    "text itself.",
    "accounts": "An event's rival accounts and disputes, as a small local model sorts them. It can "
    "take minutes, and you may sort better with `read` and `compose`. `topic` is a question.",
}
_FILTERS = {
    "where": (dict[str, str | list[str]] | None, 'Metadata, such as {"outlet": "The Echo"}.'),
    "since": (str | None, "From this day, month or year: 2031-03-14."),
    "until": (str | None, "Up to and including this one."),
}


def question_tool(session: Session, kind: str) -> Callable[..., str]:
    method = getattr(Library, kind)
    parameters, subject = [], None
    if KINDS[kind]:
        _, subject, *_ = inspect.signature(method).parameters.values()
        required = subject.default is subject.empty
        parameters.append(_parameter(subject.name, str, subject.empty if required else ""))
    helps = {name: option.help for name, _, option in options_of(method)}
    parameters += [
        _parameter(name, type, default, helps[name]) for name, type, default in page_options(kind)
    ]
    parameters += [_parameter(name, type, None, text) for name, (type, text) in _FILTERS.items()]

    def tool(where: Any, since: str | None, until: str | None, **options: Any) -> str:
        text = options.pop(subject.name) if subject else ""
        filters = Conditions(make_filters(where or ()).where, since, until)
        return session.answer(Question(kind=kind, text=text, filters=filters, **options))

    tool.__name__, tool.__doc__ = kind, _DESCRIPTIONS.get(kind, method.__doc__)
    tool.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return tool


def _parameter(name: str, type: Any, default: object, help: str | None = None) -> inspect.Parameter:
    described = Annotated[type, Field(description=help)]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=described
    )
