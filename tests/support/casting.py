"""Casters, and what their spells did, for scripted fights."""

from arena import dummy, fighter, play


def caster(spell="x", order=None, uses=1, side="a", **keys):
    return fighter(side, **{"spells": {spell: uses}, "tactics": [order or f"cast {spell}"], **keys})


def cast(keys, b=None, a=None, **more):
    """a casts a spell of level 0 with these keys at b, 3 squares away."""
    spells = {"x": {"level": 0, **keys}}
    return play(a or caster(), b or dummy("b"), **{"distance": 3, "spells": spells, **more})


def drawn(*rows, **fighters):
    """Arguments for `play`: each fighter starts on the mark of the map that is its name."""
    placed = {name: {**sheet, "start": spot(rows, name)} for name, sheet in fighters.items()}
    floor = "\n".join("".join("." if mark.isalpha() else mark for mark in row) for row in rows)
    return {"fighters": placed, "field": {"map": floor}}


def spot(rows, name):
    return next([row.index(name), y] for y, row in enumerate(rows) if name in row)


def caught(fight, name="a"):
    """The names that each of its spells landed on, as one sorted word."""
    return ["".join(sorted(names)) for names in fight.values(name, "spell", "targets")]


def lost(fight, names):
    return [fight.fighters[name].sheet.body.hp - fight.hp(name) for name in names]
