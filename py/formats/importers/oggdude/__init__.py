"""OggDude's character generator: its XML files, alone or in a zipped data set."""
