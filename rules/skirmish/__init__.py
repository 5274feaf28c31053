"""The skirmish: movement in three dimensions on a small board. Every ruleset has it."""
