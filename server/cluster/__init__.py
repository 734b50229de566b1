"""Several servers on one store: who owns which room, and the links by which they reach each other's."""
