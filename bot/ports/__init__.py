"""What Shipmate needs from the outside, as protocols."""
