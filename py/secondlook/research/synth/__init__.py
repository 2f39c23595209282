"""Synthetic conversations with planted labels, for trying the workbench without anyone's private chats."""
