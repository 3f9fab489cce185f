"""Forms, generated from the same shapes that read files."""
