"""The datasets and everything else that goes to the Hugging Face Hub."""
