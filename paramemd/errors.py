"""Failures that a user can act on. Anything else is a bug."""


class Problem(Exception):
    """Its message is one line that says what went wrong and what to do."""

    exit_code = 1


class StartRefused(Problem):
    """Starting again will not help, so supervisors are told not to loop on this code (EX_CONFIG)."""

    exit_code = 78


class BadRequest(Problem):
    """An operation's parameters are wrong."""

    exit_code = 2


class UnknownMethod(Problem):
    pass
