"""What keeps CTranslate2 from using a GPU that it can see."""

import ctypes
import sys

NEWER_DRIVER = "Install NVIDIA's driver 570 or later."
# The wheel has machine code for GPUs before the H100. For the rest the driver compiles it, and must know CUDA 12.8.
_FIRST_GENERATION_WITHOUT_CODE, _CUDA_TO_COMPILE = 9, 12080
_COMPUTE_CAPABILITY_MAJOR = 75


def obstacle() -> str:
    """What is wrong and how to mend it, or nothing."""
    if sys.platform == "win32":
        cublas, driver, advice = "cublas64_12.dll", "nvcuda.dll", "add its bin folder to PATH"
    else:
        cublas, driver, advice = "libcublas.so.12", "libcuda.so.1", "add its lib folder to LD_LIBRARY_PATH"
    # Unlike PyTorch, CTranslate2 brings no cuBLAS of its own.
    if _library(cublas) is None:
        return f"{cublas} can't be loaded. Install nvidia-cublas-cu12, and {advice}."
    if (library := _library(driver)) and _is_too_old(library):
        return f"the driver is too old for CTranslate2 on this GPU. {NEWER_DRIVER}"
    return ""


def _library(name: str) -> ctypes.CDLL | None:
    try:
        # With this mode Windows searches PATH, as it does for CTranslate2.
        return ctypes.CDLL(name, winmode=0)
    except OSError:
        return None


def _is_too_old(driver: ctypes.CDLL) -> bool:
    """For the first GPU, which is the one that is used. A call that fails leaves a zero."""
    version, gpu, generation = ctypes.c_int(), ctypes.c_int(), ctypes.c_int()
    driver.cuInit(0)
    driver.cuDriverGetVersion(ctypes.pointer(version))
    driver.cuDeviceGet(ctypes.pointer(gpu), 0)
    driver.cuDeviceGetAttribute(ctypes.pointer(generation), _COMPUTE_CAPABILITY_MAJOR, gpu)
    return generation.value >= _FIRST_GENERATION_WITHOUT_CODE and 0 < version.value < _CUDA_TO_COMPILE
