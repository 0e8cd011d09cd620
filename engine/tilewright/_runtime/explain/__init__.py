"""Finds the terms of a payment, and the condition that refuses a move."""
