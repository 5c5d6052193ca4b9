"""The studio: a web server, its page, and the worker processes that run scenes and draw for it."""
