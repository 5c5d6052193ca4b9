"""The exception that is reported to the user without a traceback."""


class UserError(Exception):
    """Something the user can put right. The message is one line that names the cause."""
