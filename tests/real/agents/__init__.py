"""The real agents' command lines, in the real sandbox, against a scripted model."""
