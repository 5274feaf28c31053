"""A player's own character: whose it is, and its job."""

from dataclasses import replace

from rules.core.orders import Assign, Claim, TakeJob
from rules.core.refusal import Refusal
from rules.expedition.numbers import Numbers
from rules.expedition.turn import Turn


def claim(turn: Turn[Numbers], order: Claim) -> None:
    (member,) = turn.party.named([order.member])
    player = turn.by.player
    if turn.by.referee or not player:
        raise Refusal("not_a_player", "Only a player claims a character. A referee sets it on the member's sheet.")
    if member.player not in (None, player):
        raise Refusal("not_yours", f"{member.name} is another player's. The referee can change that.")
    if (member.player == player) == order.mine:
        raise Refusal("no_change", f"{member.name} is {'already' if order.mine else 'not'} yours.")
    turn.set_members([replace(member, player=player if order.mine else None)])
    turn.tell("claimed", f"{member.name} {'now has a' if order.mine else 'has no'} player.")


def take_job(turn: Turn[Numbers], order: TakeJob) -> None:
    (member,) = turn.party.named([order.member])
    turn.ruleset.check_takes(Assign)
    if not turn.by.referee and (not member.player or member.player != turn.by.player):
        raise Refusal("not_yours", f"{member.name} is not your character.")
    if not member.is_person:
        raise Refusal("not_their_job", f"Only people choose a job, so {member.name} cannot.")
    usual = turn.party.standing_orders
    forage, hunt = (
        (*(key for key in keys if key != member.key), *[member.key] * (job == order.job))
        for job, keys in (("forage", usual.forage), ("hunt", usual.hunt))
    )
    turn.party = replace(turn.party, standing_orders=replace(usual, forage=forage, hunt=hunt))
    when = "from now on" if not turn.party.today or _begins_today(turn, order) else "from tomorrow"
    turn.tell("standing_orders", f"{order.describe()} {when}.")


def _begins_today(turn: Turn[Numbers], order: TakeJob) -> bool:
    (member,) = turn.party.named([order.member])
    if turn.today.jobs.get(member.key, "march") == order.job:
        return True
    if order.job == "march":
        return False
    try:
        turn.ruleset.play(turn, Assign.model_validate({order.job: [member.name]}))
    except Refusal:  # which comes before anything has changed
        return False
    return True
