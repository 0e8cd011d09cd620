"""Turns the checked core into the kernel's subset of Python, and links it with the kernel."""
