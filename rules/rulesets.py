"""The rulesets that a campaign can choose, and every order that any of them takes."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from rules.acks.ruleset import Acks
from rules.core.fields import explain, faults
from rules.core.orders import Order
from rules.core.refusal import unknown
from rules.expedition.numbers import Numbers
from rules.expedition.ruleset import Ruleset
from rules.odnd.ruleset import Odnd

RULESETS: dict[str, type[Ruleset[Numbers]]] = {ruleset.id: ruleset for ruleset in (Acks, Odnd)}

ORDERS = {kind.type_name(): kind for ruleset in RULESETS.values() for kind in ruleset.handlers}


class OrderError(ValueError):
    """An order of the wrong shape, as against one that the rules refuse."""

    def __init__(self, detail: str, fields: Mapping[str, str]) -> None:
        super().__init__(detail)
        self.fields = dict(fields)


def ruleset_for(id: str, house_rules: Mapping[str, Any]) -> Ruleset[Numbers]:
    return _ruleset(id, json.dumps(house_rules, default=str))


@lru_cache(maxsize=128)
def _ruleset(id: str, house_rules: str) -> Ruleset[Numbers]:
    return RULESETS[id](json.loads(house_rules))


def read_order(data: object) -> Order:
    if not isinstance(data, dict) or not isinstance(name := data.get("type"), str):
        raise OrderError('An order is an object with a type, like {"type": "start_day"}.', {"type": "this is needed"})
    if name not in ORDERS:
        raise OrderError(unknown("order", name[:40], ORDERS).detail, {"type": "there is no such order"})
    try:
        return ORDERS[name].model_validate(data)
    except ValidationError as error:
        raise OrderError(explain(error), {field or "type": fault for field, fault in faults(error).items()}) from None
