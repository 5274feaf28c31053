"""The Django admin, for whoever runs the server."""
