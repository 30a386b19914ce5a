"""The files that people write: settings and workflows."""
