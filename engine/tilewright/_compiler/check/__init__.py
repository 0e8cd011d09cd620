"""The third stage: it resolves names, checks types, and turns the rulebook into the IR. `checker.check` starts it."""
