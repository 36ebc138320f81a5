"""`sprag hooks test`: runs one hook as the client would, and judges its answer."""
