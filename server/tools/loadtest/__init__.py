"""Random bots that play on a server through its public protocol, and check that it forgets nothing."""
