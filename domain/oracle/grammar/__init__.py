"""The grammar of rules text, by topic. Each file adds phrases to the categories, which slots call by name."""

from domain.oracle.grammar import (  # noqa: F401
    casting,
    choices,
    conditions,
    costs,
    descriptions,
    happenings,
    history,
    instructions,
    keywords,
    limits,
    lines,
    mechanics,
    modes,
    nouns,
    numbers,
    permissions,
    players,
    predicates,
    qualifiers,
    replacements,
    riders,
    sentences,
    statics,
    timing,
)
from domain.oracle.grammar.verbs import damage, game, lasting, library, mana, permanents, prevention, tokens, zones  # noqa: F401
