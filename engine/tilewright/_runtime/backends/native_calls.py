"""How machine code and Python hand failures and callbacks to each other."""

FAILED = -(2**63)  # A function that fails returns this.
# These words follow the work arrays: a fault and its location, then the addresses of the functions in Python.
FAULT_WORDS, EXTRA_WORDS = 2, 6
CALLBACKS = {"call_host": FAULT_WORDS, "heed_signals": FAULT_WORDS + 2}
