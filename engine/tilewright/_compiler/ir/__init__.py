"""The intermediate representation (IR): what the checker makes of the rules, and what the passes rewrite."""
