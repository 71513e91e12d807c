import os
from unittest import mock

import pytest

from paramemd.service import control
from tests.support import fake_supervisor


@pytest.fixture
def manager(home):
    """Makes a manager in this process, with the home's environment as it is by then."""
    fake_supervisor.put_on_path(home)

    def make(name="systemd"):
        os.environ.clear()
        os.environ.update(home.env)
        return control.manager_for(home.settings, name)

    with mock.patch.dict(os.environ):
        yield make
