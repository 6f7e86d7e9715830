"""The error for everything that is the input's fault."""


class InputError(ValueError):
    """A picture, template or saved chart cannot be used. The message is one line, fit to show to the user."""
