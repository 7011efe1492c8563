"""The functions of llama.cpp's ggml that llama-cpp-python does not bind."""

from ctypes import CDLL
from functools import cache
from pathlib import Path
from typing import Any, cast

import llama_cpp
from llama_cpp._ctypes_extensions import load_shared_library


def function(name: str, returns: Any, *takes: Any, library: str = "ggml-base") -> Any:
    found = _library(library)[name]
    found.restype, found.argtypes = returns, takes
    return found


@cache
def _library(name: str) -> CDLL:
    return cast(CDLL, load_shared_library(name, Path(llama_cpp.__file__).with_name("lib")))
