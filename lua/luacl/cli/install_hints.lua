--- How to install OpenCL on each system.

local console = require "luacl.cli.console"

local install_hints = {}

---@type table<string, { title: string, loader: string, drivers: string[][] }>
install_hints.SYSTEMS = {
  debian = {
    title = "Debian",
    loader = "sudo apt install ocl-icd-libopencl1",
    drivers = {
      { "any CPU", "sudo apt install pocl-opencl-icd" },
      { "NVIDIA GPU", "sudo apt install nvidia-driver nvidia-opencl-icd   # from non-free" },
      { "Intel GPU", "sudo apt install intel-opencl-icd   # Debian 12" },
      { "", "sudo apt install mesa-opencl-icd; export RUSTICL_ENABLE=iris   # Debian 13" },
      { "AMD GPU", "sudo apt install mesa-opencl-icd; export RUSTICL_ENABLE=radeonsi   # Debian 13" },
      { "", "install AMD's ROCm   # Debian 12, whose Mesa cannot run luacl" },
    },
  },
  ubuntu = {
    title = "Ubuntu",
    loader = "sudo apt install ocl-icd-libopencl1",
    drivers = {
      { "any CPU", "sudo apt install pocl-opencl-icd" },
      { "NVIDIA GPU", "sudo ubuntu-drivers install   # OpenCL is in its libnvidia-compute package" },
      { "Intel GPU", "sudo apt install intel-opencl-icd" },
      { "AMD GPU", "sudo apt install mesa-opencl-icd; export RUSTICL_ENABLE=radeonsi   # from 24.04" },
    },
  },
  fedora = {
    title = "Fedora",
    loader = "sudo dnf install ocl-icd",
    drivers = {
      { "any CPU", "sudo dnf install pocl" },
      { "NVIDIA GPU", "sudo dnf install akmod-nvidia xorg-x11-drv-nvidia-cuda   # from RPM Fusion" },
      { "Intel GPU", "sudo dnf install intel-compute-runtime" },
      { "AMD GPU", "sudo dnf install rocm-opencl" },
      { "", "or: sudo dnf install mesa-libOpenCL; export RUSTICL_ENABLE=radeonsi" },
    },
  },
  arch = {
    title = "Arch",
    loader = "sudo pacman -S ocl-icd",
    drivers = {
      { "any CPU", "sudo pacman -S pocl" },
      { "NVIDIA GPU", "sudo pacman -S opencl-nvidia" },
      { "Intel GPU", "sudo pacman -S intel-compute-runtime" },
      { "AMD GPU", "sudo pacman -S rocm-opencl-runtime" },
      { "", "or: sudo pacman -S opencl-mesa; export RUSTICL_ENABLE=radeonsi" },
    },
  },
  macos = {
    title = "macOS",
    loader = "part of macOS, as OpenCL.framework",
    drivers = {
      { "any GPU", "part of macOS; a virtual machine may have none" },
      { "any CPU", "brew install pocl   # and set OPENCL_DYLIB_PATH to Homebrew's libOpenCL.dylib" },
    },
  },
  windows = {
    title = "Windows",
    loader = "OpenCL.dll comes with each of the drivers",
    drivers = {
      { "any GPU", "install the graphics driver from NVIDIA, AMD or Intel" },
      { "any CPU", "install the Intel CPU Runtime for OpenCL Applications" },
    },
  },
}

install_hints.RUSTICL = "Mesa's driver Rusticl shows a GPU only if RUSTICL_ENABLE names it:\n"
  .. "export RUSTICL_ENABLE=radeonsi for AMD (from Mesa 23.1), or iris for Intel."

local ORDER = { "debian", "ubuntu", "fedora", "arch", "macos", "windows" }

--- The system that an os-release file names, or that it says it is like.
---@param release string
---@return string?
function install_hints.system_of(release)
  local text = "\n" .. release
  for name in
    ((text:match "\nID=([^\n]*)" or "") .. " " .. (text:match "\nID_LIKE=([^\n]*)" or "")):gmatch "%l+"
  do
    if install_hints.SYSTEMS[name] then
      return name
    end
  end
  return nil
end

---@return string?
function install_hints.this_system()
  if console.WINDOWS then
    return "windows"
  elseif console.read("/System/Library/CoreServices/SystemVersion.plist", 1) then
    return "macos"
  end
  return install_hints.system_of(
    console.read("/etc/os-release", 4096) or console.read("/usr/lib/os-release", 4096) or ""
  )
end

--- The steps for one system, or else for all.
---@param system? string
---@param with_loader boolean
---@return string
function install_hints.text(system, with_loader)
  local lines = {}
  for _, name in ipairs(install_hints.SYSTEMS[system] and { system } or ORDER) do
    local known = install_hints.SYSTEMS[name]
    lines[#lines + 1] = ("\nOn %s, install %s:"):format(
      known.title,
      with_loader and "the loader and a driver" or "a driver"
    )
    lines[#lines + 1] = with_loader and ("  %-12s%s"):format("loader", known.loader) or nil
    for _, driver in ipairs(known.drivers) do
      lines[#lines + 1] = ("  %-12s%s"):format(driver[1], driver[2])
    end
  end
  return table.concat(lines, "\n")
end

return install_hints
