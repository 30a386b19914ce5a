"""Values and decisions. Nothing here does I/O."""
