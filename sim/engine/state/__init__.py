"""What a fight holds, and how its events are told. Rules of play are in the later rooms."""
