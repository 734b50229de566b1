"""Verbs, by topic."""

from domain.oracle.grammar.verbs import damage, game, lasting, library, mana, permanents, prevention, tokens, zones  # noqa: F401
