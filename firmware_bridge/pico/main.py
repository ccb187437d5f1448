"""Copied to the top of the Pico's file system, where MicroPython runs it at power-up."""

from firmware_bridge.pico.loop import run

if __name__ == "__main__":
    run()
