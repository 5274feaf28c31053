"""The referee's table, the players' map, and the pages for preparing."""
