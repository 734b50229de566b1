"""Several servers on one store: who owns which table, and the links by which they reach each other's."""
