from functools import partial

from tests.rules import kit

set_out = partial(kit.set_out, ruleset="odnd")
morning = partial(kit.morning, ruleset="odnd")


def people(count):
    return [{"name": f"Walker {n}"} for n in range(count)]


def meet(trek, number=5, appearing="1d10", speed=3, surprised="none"):
    return trek.do("encounter", name="Ogres", number=number, appearing=appearing, speed=speed, surprised=surprised)
