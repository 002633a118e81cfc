"""Goes through a document in order, and gives each link of each chain a verdict."""

from collections.abc import Iterator, Sequence

from ..meaning.trouble import Trouble
from ..notes.passages import Directive, Formula, Note
from .claims import decide, troubled
from .context import Context, statements
from .formulas import clauses_of
from .steps import Step


def steps_of(note: Note, given: Sequence[Formula]) -> Iterator[Step]:
    context, pending = Context(), ""
    for passage in (*(Directive("given", formula, 0) for formula in given), *note.passages):
        if isinstance(passage, Directive):
            if passage.word == "given":
                formula = passage.argument
                try:
                    for statement in statements(clauses_of(formula.latex)):
                        context.give(statement, statement.latex)
                except Trouble as trouble:
                    yield Step.at(formula, trouble.span, troubled(trouble).verdict, formula.latex)
            pending = passage.word
        elif isinstance(passage, Formula):
            try:
                for statement in statements(clauses_of(passage.latex)):
                    yield Step.at(passage, statement.link.span, decide(context, statement).verdict, statement.latex)
            except Trouble as trouble:
                yield Step.at(passage, trouble.span, troubled(trouble).verdict, passage.latex)
