# Two processes on the CPU, to try the distributed path without GPUs. Use it with `--config recipes/smolvlm-cpu.yaml`.
compute_environment: LOCAL_MACHINE
# Accelerate starts several processes only for this type, unless it has MPI. With `use_cpu` they talk through Gloo.
distributed_type: MULTI_GPU
num_machines: 1
num_processes: 2
mixed_precision: "no"
