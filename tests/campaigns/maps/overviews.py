from rules.core.hexes import format_label


def by_label(overview):
    """The ground of each hex in an overview."""
    return {
        format_label(strip["column"], row): overview["grounds"][ground]
        for strip in overview["strips"]
        for row, ground in enumerate(strip["hexes"], strip["first_row"])
    }


def only(hexes, *fields):
    return {label: {field: hex[field] for field in fields} for label, hex in hexes.items()}
