"""Chips that decode what the real drivers send, on buses that can fail on demand."""
