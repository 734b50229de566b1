"""Tools that compile every card, for those who change the grammar. See docs/grammar.md."""
