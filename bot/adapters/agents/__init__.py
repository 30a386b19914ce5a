"""The coding agents' command lines."""
