"""Runs what the interpreter decides."""
