"""Joins the lowered code with the kernel, lays out the memory, and fills in the Program."""
