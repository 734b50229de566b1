"""The grammar of rules text, by topic. Each file adds phrases to the categories, which slots call by name."""

from domain.oracle.grammar import (  # noqa: F401
    conditions,
    costs,
    descriptions,
    happenings,
    history,
    instructions,
    keywords,
    lines,
    mechanics,
    nouns,
    numbers,
    players,
    predicates,
    qualifiers,
    replacements,
    riders,
    sentences,
    statics,
    timing,
    verbs,
)
