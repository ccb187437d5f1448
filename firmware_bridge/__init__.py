"""The same devices over a serial line."""
