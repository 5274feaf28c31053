"""Validates a campaign file's rows by loading them as the game will, so that a fault shows at import, not in play."""
