"""Keywords, keyword actions and the text of special card frames."""

from domain.oracle.grammar.mechanics import (  # noqa: F401
    actions,
    activated,
    bonds,
    casting,
    chance,
    combat,
    companions,
    copies,
    course,
    faces,
    stages,
    triggered,
)
