"""Ships and people from other tools' files."""
