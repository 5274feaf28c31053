"""Whole hexes, five miles across: the party has the movement points, and being lost is no secret."""
