"""Triggers, targets and resolution."""
