"""Mirrors on the host, and the git commands that run in the sandbox."""
