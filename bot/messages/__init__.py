"""What Shipmate says, as neutral blocks, and their renderers."""
