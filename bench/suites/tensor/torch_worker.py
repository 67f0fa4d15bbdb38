import torch
from cases import attention, serve_products
from libraries import PyTorch

torch.backends.cuda.matmul.allow_tf32 = True
lib, attend = PyTorch(compiles=False), torch.nn.functional.scaled_dot_product_attention

serve_products(lib, attention=lambda _: attention(lib, attend, (1, 64, 1024, 64), keys_axis=2))
