"""`sprag hooks`: manages the hooks that the user has, whoever wrote them."""
