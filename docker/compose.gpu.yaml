# Puts the workers on an NVIDIA GPU: docker compose -f compose.yaml -f compose.gpu.yaml up --detach --build
services:
  worker:
    build:
      args:
        # PyTorch with CUDA, and the cuBLAS 12 that CTranslate2 loads.
        TORCH_INDEX: ""
        EXTRA_PACKAGES: nvidia-cublas-cu12
    environment:
      # Unlike `auto`, this reports a missing GPU.
      REPHRAIN_DEVICE: cuda
      LD_LIBRARY_PATH: /opt/rephrain/lib/python3.11/site-packages/nvidia/cublas/lib
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: 1
              capabilities: [gpu]
