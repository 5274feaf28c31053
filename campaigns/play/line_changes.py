"""A text as its difference from an earlier one. static/play/panel-socket.js puts it together again."""

Changes = list[str | list[int]]
"""The text's lines in order: a new one as itself, and a run of earlier ones as where it starts and stops."""

_SHORTEST_SOUGHT = 12


def line_changes(old: list[str], new: list[str]) -> Changes:
    """One pass, where difflib would take seconds over the many like rows of a large party."""
    places = {line: number for number, line in reversed(list(enumerate(old))) if len(line.strip()) >= _SHORTEST_SOUGHT}
    changes: Changes = []
    at = 0
    for line in new:
        if at < len(old) and old[at] == line:
            if not (changes and isinstance(run := changes[-1], list)):
                changes.append(run := [at, at])
            run[1] += 1
        elif line in places:
            at = places[line]
            changes.append([at, at + 1])
        else:
            changes.append(line)
        at += 1
    return changes
