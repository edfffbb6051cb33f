"""The calling convention of docs/other-languages.md."""

import struct
import threading
from io import BytesIO
from pathlib import Path
from typing import Any

import wasmtime

# A module's memory never shrinks, so nothing longer is copied into it.
MAX_ARGUMENT_BYTES = 2 << 20


class PqveilError(Exception):
    """A refusal. `code` is one of those in docs/api.md."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def read_value(frame: BytesIO) -> Any:
    """The next value of a reply. A failure is raised."""
    tag, number = struct.unpack("<BI", frame.read(5))
    match tag:
        case 0:
            return None
        case 1:
            return number == 1
        case 2:
            return number
        case 3:
            return frame.read(number)
        case 4:
            return frame.read(number).decode()
        case 5:
            return frame.read(number).hex()
        case 6:
            return [read_value(frame) for _ in range(number)]
        case 7:
            return {read_value(frame): read_value(frame) for _ in range(number)}
        case 8:
            raise PqveilError(read_value(frame), read_value(frame))
    raise PqveilError("internal", "The file is not one of pqveil's modules. Copy it from the package again.")


class Module:
    """One `.wasm` file. Threads may share it, and take turns."""

    def __init__(self, path: Path) -> None:
        self._engine = wasmtime.Engine()
        self._module = wasmtime.Module.from_file(self._engine, path)
        self._lock = threading.Lock()
        self._start()

    def _start(self) -> None:
        linker = wasmtime.Linker(self._engine)
        # The imports serve JavaScript's glue, and verifying calls none of them.
        linker.define_unknown_imports_as_traps(self._module)
        self._store = wasmtime.Store(self._engine)
        self._exports: Any = linker.instantiate(self._store, self._module).exports(self._store)

    def call(self, name: str, *arguments: bytes | bool) -> Any:
        """The value that an export returns."""
        if any(isinstance(each, bytes) and len(each) > MAX_ARGUMENT_BYTES for each in arguments):
            raise PqveilError("too-large", f"An argument of {name} has more than {MAX_ARGUMENT_BYTES} bytes.")
        with self._lock:
            try:
                frame = self._invoke(name, arguments)
            except (wasmtime.Trap, wasmtime.WasmtimeError) as cause:
                # A trap may leave the heap half changed.
                self._start()
                raise PqveilError("internal", "The module stopped, and was restarted. Try again.") from cause
        return read_value(BytesIO(frame))

    def _invoke(self, name: str, arguments: tuple[bytes | bool, ...]) -> bytes:
        store, exports, memory = self._store, self._exports, self._exports["memory"]
        words: list[int] = []
        for argument in arguments:
            if isinstance(argument, bool):
                words.append(int(argument))
                continue
            # The export frees this block.
            address = exports["__wbindgen_malloc"](store, len(argument), 1)
            memory.write(store, argument, address)
            words += [address, len(argument)]
        address, length = exports[name](store, *words)
        frame = bytes(memory.read(store, address, address + length))
        exports["__wbindgen_free"](store, address, length, 1)
        return frame


class Modules:
    """The package's `wasm` folder. Each module is compiled once, when a key first needs it."""

    def __init__(self, folder: str | Path) -> None:
        self._folder = Path(folder)
        self._loaded: dict[str, Module] = {}

    def load(self, name: str) -> Module:
        if name not in self._loaded:
            self._loaded[name] = Module(self._folder / f"{name}_bg.wasm")
        return self._loaded[name]
