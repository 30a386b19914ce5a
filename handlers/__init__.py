"""The doors, which translate and nothing more."""
