"""Card facts, deck lists and the starter pool."""
