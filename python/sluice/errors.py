"""What the command line reports as 'error:' and 'warning:', with the same text."""


class InputError(ValueError):
    """Mistakes in the case or in a call, one in each line. The command line ends with status 2."""


class RunError(RuntimeError):
    """A run that cannot go on. The command line ends with status 3."""


class InputWarning(UserWarning):
    """Something in the case or its run that may not be what was meant."""
