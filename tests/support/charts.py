"""Maps for scripted fights. Side a starts at A, and side b at B."""


def chart(drawing, legend=None, **keys):
    """Rows are parted by white space. A start is floor, unless the legend says otherwise."""
    starts = {mark: "floor" for mark in "ABC" if mark in drawing}
    return {"map": "\n".join(drawing.split()), "legend": {**starts, **(legend or {})}, **keys}


def spot(fight, name):
    return fight.fighters[name].x, fight.fighters[name].y


def verbs(fight, name):
    return [action for _, action, _ in fight.deeds(name)]


def checks(fight, name):
    """(segment, bonus, DC) of each check that it made."""
    rolls = fight.values(name, "check", "segment", "total", "die", "dc")
    return [(segment, total - die, dc) for segment, total, die, dc in rolls]
