"""How the note on a bestiary's unreadable attack begins."""

UNREAD_ATTACK = "the attack"
