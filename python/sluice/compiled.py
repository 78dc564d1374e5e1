"""Loads the compiled module, or says what it lacks."""
import importlib
import re

# By how the name of a library begins.
DEBIAN_PACKAGES = {"libmpi": "libopenmpi-dev", "libhdf5": "libhdf5-dev", "libyaml-cpp": "libyaml-cpp-dev",
                   "libicu": "libicu-dev", "libpng": "libpng-dev", "libnetcdf": "libnetcdf-dev", "libgomp": "libgomp1",
                   "libtrilinos": "trilinos-all-dev"}


def require_core() -> None:
    try:
        importlib.import_module("sluice._core")
    except ModuleNotFoundError as error:
        raise ImportError("this copy of sluice can read and plot results, but has no compiled module to run a "
                          "simulation; install it with pip, or start the script by utilities/python") from error
    except ImportError as error:
        missing = re.match(r"(lib\S+): cannot open", str(error))
        if missing is None:
            raise
        packages = [package for start, package in DEBIAN_PACKAGES.items() if missing[1].startswith(start)]
        advice = f"; on the system that this wheel was built for: apt-get install {packages[0]}" if packages else ""
        raise ImportError(f"sluice needs the system library {missing[1]}{advice}") from error
