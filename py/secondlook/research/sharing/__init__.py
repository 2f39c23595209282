"""Tables that are fit to leave the machine."""
