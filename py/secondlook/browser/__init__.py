"""The bridge that the page's worker calls. It holds the I/O that the stages leave out."""
