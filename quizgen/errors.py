class InputError(Exception):
    """What the user gave cannot be used. The message names the cause and says what to do."""
