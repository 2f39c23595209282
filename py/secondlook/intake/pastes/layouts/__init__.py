"""Where each kind of text puts its speakers' marks. A layout only proposes; `scoring` chooses."""
