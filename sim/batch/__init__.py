"""Playing many fights: chunks, workers, the audit, statistics and stored results."""
