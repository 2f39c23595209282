"""Development notes for the check-in's packs, and the command that measures them."""
