"""Makes a ctypes binding from hookline.h, as an engine's binding generator would."""

import ctypes
import os
import re
from pathlib import Path
from types import SimpleNamespace

HEADER = Path(__file__).parents[2] / "client_stub/c_api/include/hookline.h"
LIBRARY = os.environ["HOOKLINE_LIBRARY"]

source = re.sub(r"/\*.*?\*/", "", HEADER.read_text(), flags=re.S)
constants = {name: int(value) for name, value in re.findall(r"HOOKLINE_(\w+) = (\d+)", source)}
types = {"void": None, "char*": ctypes.c_char_p, "HooklineClient*": ctypes.c_void_p,
         "float": ctypes.c_float, "double": ctypes.c_double, "uint8_t": ctypes.c_uint8,
         "int32_t": ctypes.c_int32, "uint32_t": ctypes.c_uint32, "uint64_t": ctypes.c_uint64}


def type_of(words):
    name = re.sub(r"\bconst\b|\s", "", words)
    return types[name] if name in types else ctypes.POINTER(type_of(name.removesuffix("*")))


def declared(declaration):
    words, name, size = re.fullmatch(
        r"\s*(.*?)(\w+)(?:\[HOOKLINE_(\w+)\])?\s*", declaration, re.S).groups()
    return name, type_of(words) * constants[size] if size else type_of(words)


for name, body in re.findall(r"struct (\w+) \{(.*?);\s*\}", source, re.S):
    types[name] = type(name, (ctypes.Structure,), {"_fields_": [*map(declared, body.split(";"))]})

library = ctypes.CDLL(LIBRARY)
functions = {}
for result, name, parameters in re.findall(r"^([\w* ]+) hookline_(\w+)\((.*?)\);", source,
                                           re.M | re.S):
    function = functions[name] = getattr(library, f"hookline_{name}")
    function.restype = type_of(result)
    function.argtypes = [declared(part)[1] for part in parameters.split(",") if part != "void"]

hl = SimpleNamespace(**constants, **functions,
                     **{name.removeprefix("Hookline"): made for name, made in types.items()})
