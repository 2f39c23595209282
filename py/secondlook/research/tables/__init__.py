"""The tables of Moore et al. for any corpus, and the chatbot's habits."""
