"""What `sprag PACK stats` finds out: what the hooks did, and whether the replies changed."""
