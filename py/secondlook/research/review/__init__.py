"""Review: coders' commands, the labels they add up to, and what several coders' labels come to."""
