"""Renders chats as phones show them, and measures how much of them is read back."""
