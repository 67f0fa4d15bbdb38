//! Linker flags for a Lua module, and the targets that it cannot be built for.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = |part| std::env::var(format!("CARGO_CFG_TARGET_{part}")).unwrap_or_default();
    match (target("OS").as_str(), target("ARCH").as_str()) {
        // The interpreter supplies Lua's symbols when it loads the module.
        ("macos", _) => println!("cargo::rustc-cdylib-link-arg=-Wl,-undefined,dynamic_lookup"),
        ("windows", "x86") => println!(
            "cargo::error=luacl cannot be built for 32-bit Windows, where OpenCL's functions are stdcall and \
             the cl3 crate calls them as cdecl; use a 64-bit Lua and Rust"
        ),
        ("windows", _) => {}
        // `lua_close` unloads its modules, while drivers' threads may still call into this one. The linkers of
        // macOS and Windows have no such flag, so src/driver/sys/pin_module.rs does the same when OpenCL is loaded.
        _ => println!("cargo::rustc-cdylib-link-arg=-Wl,-z,nodelete"),
    }
}
