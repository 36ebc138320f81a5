"""The reply check: is the answer in the user's language and dialect, and is it whole?"""
