"""A server for each test, forked from one process that has loaded the libraries."""

import multiprocessing
import os
import sys

from garnet_desk.__main__ import main
from tools import driving

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.browser.warm", __name__])


def _serve(options, environment, log):
    os.chdir(driving.ROOT)
    os.environ.update(environment)
    with log.open("ab") as file:
        for stream in sys.stdout, sys.stderr:
            os.dup2(file.fileno(), stream.fileno())
    sys.argv[1:] = options
    main()


class _Process(_FORKS.Process):
    """With as much of `Popen` as a server needs."""

    def poll(self):
        return self.exitcode

    def wait(self):
        self.join()


class Server(driving.Server):
    def launch(self, options, environment):
        process = _Process(target=_serve, args=(options, environment, self.log))
        process.start()
        return process
