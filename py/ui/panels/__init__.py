"""Presenters. Each turns a `View` into the HTML of one region of the page, and changes nothing."""
