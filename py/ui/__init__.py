"""The page, without the browser: messages come in, and HTML and scenes go out. See `app.App`."""
