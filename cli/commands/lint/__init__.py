"""`sprag PACK lint`."""
