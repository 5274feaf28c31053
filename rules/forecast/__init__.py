"""A route played many times over, to see how it may go."""
