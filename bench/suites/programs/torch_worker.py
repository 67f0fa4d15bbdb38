import gpt2
from libraries import PyTorch
from programs import serve_programs

serve_programs(PyTorch(compiles=False), gpt2=lambda length: gpt2.case_of(length, is_compiled=False))
