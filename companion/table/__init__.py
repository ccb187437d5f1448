"""The table: gestures, actions, the menu and the calls. Pure: time and dice are handed in."""
