"""Flies any ship in any ruleset, from the offers and their forecasts alone."""
