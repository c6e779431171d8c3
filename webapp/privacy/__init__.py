"""How long comments are kept, and deleting them on request."""
