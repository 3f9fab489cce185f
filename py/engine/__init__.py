"""The battle, the commands that change it, and the rulesets that give them meaning."""
