"""The log as Markdown, and ship cards for paper."""
