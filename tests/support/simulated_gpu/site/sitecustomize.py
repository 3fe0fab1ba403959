"""With this folder on PYTHONPATH, a process's cuda engine is the simulated GPU."""

from cipherlab.engines import cuda
from support.simulated_gpu import SimulatedGpu

cuda.open_cuda = lambda _number: cuda.CudaEngine(SimulatedGpu())
