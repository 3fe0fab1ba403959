"""One router per resource. The rules they apply live outside this package."""
