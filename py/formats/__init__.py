"""Scenarios, saves and ship files. `files` reads any of them, and knows which it is by its content."""
