"""What the hooks and the commands share. The hooks import it, so start-up time matters here."""
