"""The reply check: is the answer in the user's language, and in their dialect?"""
