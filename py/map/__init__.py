"""Geometry on a grid of squares. It knows no game, and its cost never follows the map's area."""
