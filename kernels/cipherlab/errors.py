"""The exceptions the library raises on purpose. No message ever repeats a key."""


class InputError(ValueError):
    """The request is wrong. `field` names the part at fault, as a dotted path."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(field, reason)
        self.field = field
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.field}: {self.reason}"


class UnsupportedError(InputError):
    """The request is well formed, but no engine at hand can run it."""


class LaunchError(RuntimeError):
    """A configuration does not fit the device. In a benchmark it becomes a point's reason."""
