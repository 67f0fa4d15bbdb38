import torch
from cases import serve

# Without `non_blocking`, both calls wait for the copy.
serve([lambda data: torch.from_numpy(data).cuda()], lambda tensor: tensor.cpu().numpy())
