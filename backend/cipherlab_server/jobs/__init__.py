"""A job's life, from submission to its final state."""
