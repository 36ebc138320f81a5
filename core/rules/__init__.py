"""A pack's rules as the model gets them."""
