"""What stands in for Redis and `hexcrawl worker` when everything runs in one process."""
