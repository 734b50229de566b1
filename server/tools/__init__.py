"""Simulations and load tests."""
