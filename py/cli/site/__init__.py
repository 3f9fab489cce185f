"""The static site: what goes into it, and the commands that serve it and write it."""

# A site, or a part of one: each file's content by its URL path below the site's root.
Files = dict[str, bytes]
