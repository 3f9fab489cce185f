"""Looking back over a battle, without changing it."""
