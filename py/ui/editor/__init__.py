"""The GM's panel for setting a battle up, before it starts or in the middle of it."""
