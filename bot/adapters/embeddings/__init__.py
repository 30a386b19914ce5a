"""A small embedding model that runs in the server."""
