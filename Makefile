LUA = lua5.4

.PHONY: core

core:
	@scripts/core "$(LUA)"
