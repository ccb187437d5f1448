"""The daemon on a keyboard and a screen, or on a pipe."""
