"""Playing a match at a table."""
