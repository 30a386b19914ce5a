"""Keep what people see in line with a run's state."""
