"""A file that is read again and again must cost each time what a new one does."""

import sys


def forget_inputs():
    """Empties tdtool's caches of limited size. The unlimited ones hold what is made once for all inputs."""
    for name, module in list(sys.modules.items()):
        for each in vars(module).values() if name.startswith("tdtool.") else ():
            if hasattr(type(each), "cache_clear") and each.cache_parameters()["maxsize"]:
                each.cache_clear()
