"""Keeping battles: recovery, files, backups and links."""
