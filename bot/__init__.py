"""Everything behind the doors."""
