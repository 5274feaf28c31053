"""Scenario files: a map, a party and orders, played with no server or database."""
