"""Random games with every supported card, under every check that needs no oracle."""
