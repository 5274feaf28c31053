"""Movement points on six-mile hexes: one module for each step of the travel day."""
