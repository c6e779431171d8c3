import pytest

from redaction.errors import ModelError
from redaction.models.memory import SUCCESSES_TO_GROW, BatchLimit
from tests.redaction.models.room import Room


@pytest.mark.parametrize(
    "error",
    [
        RuntimeError("CUDA failed with error out of memory"),
        RuntimeError("cuBLAS failed with status CUBLAS_STATUS_ALLOC_FAILED"),
        RuntimeError("parallel_for failed: cudaErrorInvalidDevice: invalid device ordinal"),
        RuntimeError("failed to allocated memory"),
        MemoryError("std::bad_alloc"),
    ],
)
def test_the_batch_is_halved_until_it_fits(error):
    room = Room(3, error)
    assert BatchLimit().run(room.admit, "abcdefgh") == ["ab", "cd", "ef", "gh"]
    assert room.sizes == [8, 4, 2, 2, 2, 2]


def test_the_limit_is_remembered_and_grows_again_once_there_is_room():
    room, limit = Room(2), BatchLimit()
    limit.run(room.admit, "abcd")
    room.inputs = 100
    assert limit.run(room.admit, "abcd") == ["ab", "cd"]
    for _ in range(SUCCESSES_TO_GROW):
        limit.run(room.admit, "abcd")
    assert limit.run(room.admit, "abcd") == ["abcd"]


def test_no_room_for_one_input_is_the_machine_s_fault():
    with pytest.raises(ModelError, match="too little memory"):
        BatchLimit().run(Room(0).admit, "abc")


def test_another_failure_is_not_taken_for_a_shortage():
    room = Room(1, RuntimeError("No position encodings are defined for positions >= 512"))
    with pytest.raises(RuntimeError, match="position"):
        BatchLimit().run(room.admit, "abc")
    assert room.sizes == [3]


@pytest.mark.parametrize(
    "message",
    [
        "CUDA failed with error an illegal memory access was encountered",
        "cuBLAS failed with status CUBLAS_STATUS_NOT_SUPPORTED",
        "parallel_for failed: cudaErrorInvalidDeviceFunction: invalid device function",
        "Library libcublas.so.12 is not found or cannot be loaded",
    ],
)
def test_a_broken_gpu_is_the_machine_s_fault(message):
    room = Room(1, RuntimeError(message))
    with pytest.raises(ModelError, match=message):
        BatchLimit().run(room.admit, "abc")
    assert room.sizes == [3]


def test_code_that_the_driver_cannot_compile_asks_for_a_newer_driver():
    message = "cudaErrorUnsupportedPtxVersion: the provided PTX was compiled with an unsupported toolchain."
    with pytest.raises(ModelError, match="driver 570"):
        BatchLimit().run(Room(0, RuntimeError(message)).admit, "abc")
