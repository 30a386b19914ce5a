"""What a workflow can do, one module a step."""
