"""The nodes that keywords, keyword actions and special card frames need, by topic."""
