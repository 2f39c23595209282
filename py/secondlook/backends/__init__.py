"""The only code that reaches a runtime or a network."""
