"""The work of each command, in a file of its name. Those of `init` and `upgrade` are in bank/."""
