"""Why something happened: its chain of causes, with card text, payments, rule numbers and workings."""
