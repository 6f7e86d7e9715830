# SmolVLM-256M on a CPU, for both stages. It shows the method; a model this small does not read charts well.
model_name_or_path: HuggingFaceTB/SmolVLM-256M-Instruct
output_dir: runs/smolvlm-256m
use_cpu: true

cspe_samples: 1000
cta_samples: 500
validation_samples: 16
allow_fewer_samples: true
num_train_epochs: 1

# A few hundred steps need larger rates than the paper's thousands.
learning_rate: 1.0e-3
projector_learning_rate: 1.0e-4
vision_learning_rate: 2.0e-5
# A sixth of its encoder, where the paper's four are an eighth.
vision_blocks: 2

# A CPU gains nothing from a batch, and would work through its padding.
per_device_train_batch_size: 1
gradient_accumulation_steps: 4
# In bf16 this takes half the time of PyTorch's fused attention.
attn_implementation: eager
activation_checkpointing: false
dataloader_num_workers: 0
max_new_tokens: 384
save_steps: 20
