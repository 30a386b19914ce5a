"""Getting a server ready: its configuration, its App, and trials of each part."""
