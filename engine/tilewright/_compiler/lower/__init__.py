"""Turns the IR into integer code: lists become loops, and flows become functions that can stop and go on."""
