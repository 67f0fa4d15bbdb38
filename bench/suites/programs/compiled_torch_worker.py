import gpt2
from libraries import PyTorch
from programs import serve_programs

serve_programs(PyTorch(compiles=True), gpt2=lambda length: gpt2.case_of(length, is_compiled=True))
