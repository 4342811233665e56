# Puts the models on NVIDIA GPUs: docker compose -f compose.yaml -f compose.nvidia.yaml up -d
x-gpu: &gpu
  build:
    args:
      TORCH_INDEX: https://pypi.org/simple
  environment:
    WENMAI_DEVICE: cuda # unlike auto, it refuses to start without the card
  deploy:
    resources:
      reservations:
        devices:
          - { driver: nvidia, count: 1, capabilities: [gpu] }

services:
  predict: *gpu
  train: *gpu
