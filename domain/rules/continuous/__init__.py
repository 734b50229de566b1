"""Continuous effects and the layers."""
