"""What a size and an ability score stand for."""

SIZES = ("fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal")
# To AC and attacks, by size.
SIZE_MODIFIER = (8, 4, 2, 1, 0, -1, -2, -4, -8)
SKILL_ABILITIES = {
    **dict.fromkeys(("balance", "escape_artist", "ride", "sleight_of_hand"), "dexterity"),
    **dict.fromkeys(("climb", "jump"), "strength"),
    **dict.fromkeys(("heal", "perception", "sense_motive"), "wisdom"),
    "bluff": "charisma",
}


def bonus_of(score: int) -> int:
    return (score - 10) // 2
