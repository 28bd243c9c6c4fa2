"""The d20 package. Its parser imports two modules by names that Python 3.15 no longer has."""

import sys
from importlib import import_module

sys.modules.setdefault("sre_parse", import_module("re._parser"))
sys.modules.setdefault("sre_constants", import_module("re._constants"))
d20 = import_module("d20")
