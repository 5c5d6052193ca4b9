"""`songstage studio`: a server that holds no scene, the processes that draw for it, and its page."""
