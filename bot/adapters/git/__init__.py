"""Mirrors on the host, and workspaces in the sandbox."""
