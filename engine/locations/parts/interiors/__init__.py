"""Parts of the room and the studio."""
