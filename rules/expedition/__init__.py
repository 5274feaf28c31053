"""The parts of the procedure that every travel ruleset plays alike."""
