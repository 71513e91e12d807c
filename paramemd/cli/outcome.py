"""For a command whose result is worth printing even when it has failed."""

import click

from paramemd.errors import Problem


def fail_afterwards(message: str) -> None:
    def fail() -> None:
        raise Problem(message)

    click.get_current_context().call_on_close(fail)
