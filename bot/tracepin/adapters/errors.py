"""The base of the errors that are the user's to mend."""


class InputError(Exception):
    """A setting, a file or an argument is at fault. The message says which, and how."""
