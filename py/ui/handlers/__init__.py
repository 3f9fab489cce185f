"""What each message from the page does to the session. Each module has a table of its messages."""
