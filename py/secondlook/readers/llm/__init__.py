"""Claude as a reader. The hosts pass in the call that goes over the network.

`masking` and `windows` decide what is sent; `prompt` and `request` how it is asked; `answers` and `reasons`
what is kept; `reading` runs a whole read, and `notices` says how it went.
"""

READER = "claude"
