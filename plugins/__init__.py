"""The house rules that ship with tilewright, a plugin each."""
