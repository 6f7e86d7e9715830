# The paper's run on one GPU, for both stages: its 64 samples a step (4 GPUs x 4 x 4), in smaller batches.
per_device_train_batch_size: 2
gradient_accumulation_steps: 32
per_device_eval_batch_size: 8
