# A copy of the model on each of four GPUs, as many as the paper had. `--num_processes N` sets another number.
compute_environment: LOCAL_MACHINE
distributed_type: MULTI_GPU
num_machines: 1
num_processes: 4
gpu_ids: all
mixed_precision: bf16
