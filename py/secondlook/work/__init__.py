"""The person's work: a log of commands on passages with stable ids, and what it adds up to."""
