# The model sharded over four GPUs. Validation gathers every layer for each token, so it is slow.
compute_environment: LOCAL_MACHINE
distributed_type: FSDP
num_machines: 1
num_processes: 4
mixed_precision: bf16
fsdp_config:
  fsdp_version: 2
  fsdp_auto_wrap_policy: TRANSFORMER_BASED_WRAP
  fsdp_reshard_after_forward: true
  fsdp_offload_params: false
  # The trainer does this itself.
  fsdp_activation_checkpointing: false
  # Each process reads the weights, since the adapter is built on them before they are sharded.
  fsdp_cpu_ram_efficient_loading: false
  # Only then does a checkpoint hold the adapter, which becomes the result.
  fsdp_state_dict_type: FULL_STATE_DICT
