"""The drawer for the map's picture, Universal VTT maps and ships' tokens."""
