"""A language model as a reader, over any of the back ends.

`masking` and `windows` decide what is sent, `prompt` how it is asked and `answers` what is kept. `reading`
sends and retries, `reader` puts them together, and `notices` says how it went.
"""
