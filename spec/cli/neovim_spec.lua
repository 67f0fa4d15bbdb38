local shell = require "spec.support.shell"

describe("Neovim", function()
  it("runs a kernel, and polls for its end from its own event loop", function()
    if not jit then
      pending "Neovim takes the core for LuaJIT"
    elseif not shell.try("nvim", "--version"):find "LuaJIT" then
      pending "needs a Neovim with LuaJIT"
    end
    local folder = shell.folder()
    local script = shell.write(
      folder .. "/upper.lua",
      [=[
      local cl = require "luacl"
      vim.api.nvim_buf_set_lines(0, 0, -1, true, { "hello, device" })
      local line, queue = vim.api.nvim_get_current_line(), cl.queue()
      local upper = cl.kernel [[kernel void upper(global uchar *s) {
        size_t i = get_global_id(0);
        if (s[i] >= 'a' && s[i] <= 'z') s[i] -= 32;
      }]]
      local buffer, host, done = queue.context:buffer(line), cl.host("uchar", #line), false
      upper(#line, buffer)
      queue:read(buffer, host, { async = true }):on_complete(function()
        vim.api.nvim_set_current_line(host:bytes())
        done = true
      end)
      vim.loop.new_timer():start(0, 5, vim.schedule_wrap(function() cl.poll() end))
      assert(vim.wait(60000, function() return done end, 5))
      ]=]
    )
    local result = folder .. "/result"
    local words =
      { "timeout", "90", "env", "NVIM_LOG_FILE=" .. folder .. "/log", "nvim", "--headless", "--clean", "-n" }
    shell.run("sh", "-c", shell.join(words) .. ' -S "$0" -c "write $1" -c qall!', script, result)
    assert.equal("HELLO, DEVICE\n", shell.read(result))
  end)
end)
