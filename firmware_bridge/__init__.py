"""The same devices over a serial line. This file goes to the Pico too, so it imports nothing."""
