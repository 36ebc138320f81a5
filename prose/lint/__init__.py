"""The kinds of lint rule. Their words and patterns are pack data."""
