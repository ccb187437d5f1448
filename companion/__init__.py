"""The game and the daemon. Only what `companion.rules` exports is public."""
