"""Stage 2: a sentence encoder with a logistic head, for what no phrase list catches.

The hosts run the encoder, which is ONNX. Everything around it is here, in plain Python.
"""
