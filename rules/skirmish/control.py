"""Who may act for a creature, and when."""

from rules.core.orders import Giver
from rules.core.party import Party
from rules.core.refusal import Refusal
from rules.core.skirmish import Creature
from rules.skirmish.bout import Bout, open_skirmish_of


def refusal_to_act(party: Party, creature: Creature, by: Giver, *, in_turn: bool = True) -> Refusal | None:
    """The referee acts for anyone at any time. A member with no player is any player's."""
    if by.referee:
        return None
    if not any(member.player in (None, by.player) for member in party.keyed([creature.member])):
        return Refusal("not_yours", f"{creature.name} is not your character.")
    if creature.down:
        return Refusal("creature_down", f"{creature.name} is down at 0 hp.")
    acting = open_skirmish_of(party).known.acting
    if in_turn and (not acting or acting.name != creature.name):
        now = f"It is {acting.name}'s turn" if acting else "The round is over"
        return Refusal("not_your_turn", f"{now}. {creature.name} must wait.")
    return None


def actor(bout: Bout, name: str, *, in_turn: bool = True) -> Creature:
    creature = bout.named(name)
    if refusal := refusal_to_act(bout.turn.party, creature, bout.turn.by, in_turn=in_turn):
        raise refusal
    return creature
