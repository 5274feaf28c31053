# Each of these stands for a person and, on the API and sockets, for a token in the same seat. Pages take no tokens.
REFEREES = {"referee"}
ORDERERS = REFEREES | {"player"}
PARTY = ORDERERS | {"spectator"}
MEMBERS = PARTY | {"rival"}
SIGNED_IN = MEMBERS | {"outsider"}
ANYONE = SIGNED_IN | {"anonymous"}


class InPerson(frozenset):
    """The same people, without the tokens in their seats."""


def allow(data=None, **methods):
    """Who may use each method; nobody may use the others. `data` is a GET's query, or another method's body."""
    return methods, data or {}
