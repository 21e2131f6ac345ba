"""A server for each test, forked from one process that has loaded the libraries."""

import multiprocessing
import os
import signal
import sys

from engine.games import GAMES
from garnet_desk.__main__ import main
from tests import toy
from tools import driving

_GAMES_OF_THE_TESTS = {toy.GAME.key: toy.GAME}
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.browser.warm", __name__])


def _serve(options, environment, log, games):
    GAMES.update({game.key: game for game in map(_GAMES_OF_THE_TESTS.get, games)})
    os.chdir(driving.ROOT)
    os.environ.update(environment)
    with log.open("ab") as file:
        for stream in sys.stdout, sys.stderr:
            os.dup2(file.fileno(), stream.fileno())
    if sys.platform != "win32":  # A test run under nohup would leave the server deaf to SIGHUP.
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
    sys.argv[1:] = options
    main()


class _Process(_FORKS.Process):
    """With as much of `Popen` as a server needs."""

    def poll(self):
        return self.exitcode

    def wait(self):
        self.join(60)
        assert not self.is_alive(), "The server did not stop."


class Server(driving.Server):
    def launch(self, options, environment):
        """It has whichever of the tests' own games are registered here."""
        extra = GAMES.keys() & _GAMES_OF_THE_TESTS
        process = _Process(target=_serve, args=(options, environment, self.log, extra))
        process.start()
        return process
