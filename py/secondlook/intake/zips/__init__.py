"""Opens zip members as seekable streams, encrypted or not, without holding them in memory."""
