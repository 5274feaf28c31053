"""Parties, orders and the log over REST."""
