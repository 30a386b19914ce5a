"""The outside systems, each behind its port."""
