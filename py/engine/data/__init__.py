"""Records, and their JSON form. One definition drives reading, writing, forms and the JSON Schema."""
