# The stages of `make test`, and the order that they must keep. scripts/test runs this file.

LUAS = luajit lua5.1 lua5.2 lua5.3 lua5.4
CORES = $(LUAS:%=core-%)
SPECS = $(LUAS:%=specs-%)
ARRAY_SPECS = arrays-luajit arrays-lua5.4
OCLGRINDS = oclgrind-gpu oclgrind-gpu-tiles oclgrind-cpu
CLIPPIES = clippy-lua54 clippy-lua51
LINTS = rustfmt luacheck stylua layers typecheck $(CLIPPIES)

.PHONY: test lint rust-tests install-specs fault-specs gradient-specs golden-specs ptx-specs collector-specs examples-lua5.5 $(CORES) $(SPECS) $(ARRAY_SPECS) $(OCLGRINDS) $(LINTS)

test: $(ARRAY_SPECS) fault-specs $(SPECS) gradient-specs golden-specs ptx-specs collector-specs $(OCLGRINDS) lint rust-tests install-specs examples-lua5.5
lint: $(LINTS)

# Every use of cargo shares the dependencies of the release build. A Lua is named even for the Rust tests, since
# without one the dependencies have other features, and faer would be compiled again.
CARGO_OPTIONS = --locked --workspace --release --config scripts/unoptimised.toml

# cargo builds one thing at a time, so a second job would hold a processor only to wait.
# The install specs follow Lua 5.4 at once, while cargo's output is fresh for them.
core-lua5.4: core-luajit
install-specs: core-lua5.4
rust-tests: install-specs
clippy-lua54: $(if $(filter test,$(MAKECMDGOALS)),rust-tests)
clippy-lua51: clippy-lua54
core-lua5.1: clippy-lua51
core-lua5.2: core-lua5.1
core-lua5.3: core-lua5.2
examples-lua5.5: core-lua5.3

# An optimised core takes five times as long to build.
core-luajit core-lua5.4: PROFILE = release
core-lua5.1 core-lua5.2 core-lua5.3: PROFILE = dev

# The runs on LuaJIT fill PoCL's kernel cache while cargo is busy. The others then compile almost nothing.
$(filter-out specs-luajit,$(SPECS)): specs-luajit
arrays-lua5.4: arrays-luajit

# The longest chain of stages gets a whole processor, and the others share the rest.
STAGE = nice -n 5 scripts/stage
core-luajit $(ARRAY_SPECS): private STAGE = scripts/stage

$(CORES): core-%:
	$(STAGE) build $@ env LUACL_PROFILE=$(PROFILE) scripts/core $*

# What does not depend on the Lua runs on one. Kernels are tried on two: one with integers, and one without.
specs-lua5.4 arrays-lua5.4: private RUN = default
specs-luajit arrays-luajit: private RUN = second
specs-lua5.1 specs-lua5.2 specs-lua5.3: private RUN = binding

specs_in = $(sort $(shell find $(1) -name '*_spec.lua'))

# These build thousands of kernels. PoCL would compile each a second time for luacl's cache, so that is off for them.
ARRAYS = $(call specs_in,$(addprefix spec/,array codegen compiler engine grad love ops docs_spec.lua examples*))
specs-luajit specs-lua5.4: private OPTIONS = $(filter-out $(ARRAYS),$(call specs_in,spec))

$(ARRAY_SPECS): arrays-%: core-%
	$(STAGE) tests $@ env LUACL_CACHE_SIZE=0 scripts/spec $* --output=gtest --run=$(RUN) $(ARRAYS)

# The examples, docs and help are mostly plain Lua. They run on the oldest Lua and the newest ones, and would take
# minutes under the aggressive collector.
NO_PROGRAMS = --exclude-pattern=examples_ --exclude-pattern=docs_spec --exclude-pattern=help_spec
specs-lua5.2 specs-lua5.3: private OPTIONS = $(NO_PROGRAMS)

$(SPECS): specs-%: core-%
	$(STAGE) tests $@ scripts/spec $* --output=gtest --run=$(RUN) $(OPTIONS)

examples-lua5.5: core-lua5.4 arrays-luajit
	$(STAGE) tests $@ env LUACL_CACHE_SIZE=0 scripts/test-lua55 "$(TOOLS)"

collector-specs: core-lua5.4 specs-luajit
	$(STAGE) tests $@ env LUACL_TEST_GC=aggressive scripts/spec lua5.4 --output=gtest --run=binding $(NO_PROGRAMS)

# Oclgrind compiles quickly, so every type and operation is tried there, with each shape of kernel.
# It simulates each work-item, so only the kernels that are built around large work-groups get those.
KERNELS = spec/engine spec/ops spec/array spec/compiler
TILED = $(addprefix spec/ops/,matmul_spec.lua sort_spec.lua convolution fft linalg) spec/compiler/fusion_spec.lua
oclgrind-gpu: private SETTINGS = LUACL_TUNING=gpu OCLGRIND_MAX_WGSIZE=64
oclgrind-gpu: private FILES = $(filter-out $(TILED) $(addsuffix /%,$(TILED)),$(call specs_in,$(KERNELS)))
oclgrind-gpu-tiles: private SETTINGS = LUACL_TUNING=gpu
oclgrind-gpu-tiles: private FILES = $(TILED)
oclgrind-cpu: private SETTINGS = LUACL_TUNING=cpu
oclgrind-cpu: private FILES = $(KERNELS) --exclude-pattern=device_spec

$(OCLGRINDS): core-luajit
	$(STAGE) tests $@ env $(SETTINGS) scripts/oclgrind luajit --output=gtest --tags=kernels $(FILES)

# The rules are the same on any device, and a CPU's kernels have the fewest work-items to simulate.
gradient-specs: core-luajit
	$(STAGE) tests $@ env LUACL_TUNING=cpu scripts/oclgrind luajit --output=gtest --run=gradients

fault-specs: core-lua5.4 specs-luajit
	$(STAGE) tests $@ scripts/spec lua5.4 --output=gtest --run=faults

golden-specs: core-lua5.4
	$(STAGE) tests $@ scripts/spec lua5.4 --output=gtest --run=golden

ptx-specs: core-lua5.4
	$(STAGE) tests $@ scripts/test-ptx "$(TOOLS)"

install-specs:
	$(STAGE) tests $@ scripts/spec lua5.4 --output=gtest --run=install

rust-tests:
	$(STAGE) tests $@ cargo test $(CARGO_OPTIONS) --features lua54 --no-fail-fast

$(CLIPPIES): clippy-%:
	$(STAGE) lint $@ cargo clippy $(CARGO_OPTIONS) --all-targets --features $*,mlua-peer -- -D warnings

rustfmt:
	$(STAGE) lint $@ cargo fmt --all --check

luacheck:
	$(STAGE) lint $@ luacheck --quiet --no-color $(LUA_SOURCES)

stylua:
	$(STAGE) lint $@ stylua --check $(LUA_SOURCES)

layers:
	$(STAGE) lint $@ lua5.4 scripts/layers.lua $$(find lua -name '*.lua' -not -path '*/types/*'; find src -name '*.rs')

typecheck:
	$(STAGE) lint $@ scripts/typecheck
