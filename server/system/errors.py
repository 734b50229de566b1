"""The failure that is the user's to fix."""


class Unusable(Exception):
    """Input that cannot be used. The message names the cause; the command line prints it and exits with status 2."""
