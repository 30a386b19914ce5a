"""Checkouts in the sandbox, with what a repository's tests need."""
