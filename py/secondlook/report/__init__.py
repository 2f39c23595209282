"""The last stage: turns a report into what a person sees, on the page, on paper or in a terminal."""
