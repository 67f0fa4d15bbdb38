//! Picks devices by kind, position or name.

use std::rc::Rc;

use super::{Device, Platform};
use crate::error::{Error, Result, quote};

pub enum Selector {
    /// A position in the list of all devices, from 1.
    Position(i64),
    /// A kind of device, or part of a device's or platform's name.
    Text(String),
}

impl Selector {
    /// Whether it leaves the choice of a device to luacl, by giving at most a kind.
    fn is_open(&self) -> bool {
        matches!(self, Selector::Text(text) if text.is_empty() || KINDS.contains(&text.to_lowercase().as_str()))
    }
}

const KINDS: [&str; 3] = ["gpu", "cpu", "accelerator"];

/// Mesa's packages hold two drivers: Clover, which is too old, and Rusticl, which hides its devices.
const MESA_ADVICE: &str = "Mesa's driver Rusticl shows a GPU only if RUSTICL_ENABLE names it, as in \
     RUSTICL_ENABLE=radeonsi for AMD (from Mesa 23.1) or iris for Intel; 'luacl doctor' says more";

/// The devices of every platform that answers: one broken driver does not hide the others.
pub fn all() -> Result<Vec<Rc<Device>>> {
    Ok(Platform::all()?.iter().flat_map(|platform| platform.devices().unwrap_or_default()).collect())
}

pub fn matching(devices: &[Rc<Device>], selector: &Selector) -> Vec<Rc<Device>> {
    let fits = |position: i64, device: &Device| match selector {
        Selector::Position(wanted) => position == *wanted,
        Selector::Text(text) => match text.to_lowercase().as_str() {
            kind if KINDS.contains(&kind) => device.kind_name() == kind,
            part => {
                [&device.name, &device.platform.name].iter().any(|name| name.to_lowercase().contains(part))
            }
        },
    };
    (1..)
        .zip(devices)
        .filter(|(position, device)| fits(*position, device))
        .map(|(_, device)| device.clone())
        .collect()
}

/// The best device that `selector`, or else `LUACL_DEVICE`, allows. An outdated one has to be asked for by its
/// name or position.
pub fn best(selector: Option<Selector>) -> Result<Rc<Device>> {
    let devices = all()?;
    if devices.is_empty() {
        return Err(no_driver(&Platform::all()?));
    }
    let from = if selector.is_none() { " (from LUACL_DEVICE)" } else { "" };
    let selector = selector.or_else(from_environment).unwrap_or(Selector::Text(String::new()));
    // Reversed, because `max_by_key` keeps the last of equals.
    let Some(best) = matching(&devices, &selector).into_iter().rev().max_by_key(|device| merit(device))
    else {
        let list: Vec<_> =
            (1..).zip(&devices).map(|(position, device)| format!("{position}: {}", title(device))).collect();
        let selector = match selector {
            Selector::Position(position) => position.to_string(),
            Selector::Text(text) => quote(&text),
        };
        return fail!(
            cl::CL_DEVICE_NOT_FOUND,
            "no device matches {selector}{from}; the devices are {}",
            list.join("; ")
        );
    };
    match best.outdated_version() {
        Some((major, minor)) if selector.is_open() => fail!(
            cl::CL_DEVICE_NOT_FOUND,
            "{} has only OpenCL {major}.{minor}, and luacl needs 1.2; install a newer driver. {MESA_ADVICE}",
            title(&best)
        ),
        _ => Ok(best),
    }
}

fn title(device: &Device) -> String {
    format!("{} ({}, {})", device.name, device.kind_name(), device.platform.name)
}

/// The error for a machine whose `platforms`, if any, have no device.
fn no_driver(platforms: &[Rc<Platform>]) -> Error {
    let advice = "install your GPU's driver, or PoCL to run on the CPU (on Debian or Ubuntu, 'apt install \
                  pocl-opencl-icd')";
    let names: Vec<_> = platforms.iter().map(|platform| platform.name.as_str()).collect();
    let message = if names.is_empty() {
        format!("no OpenCL driver was found; {advice}")
    } else {
        format!(
            "no OpenCL driver was found that has a device (tried {}); {advice}. {MESA_ADVICE}",
            names.join(", ")
        )
    };
    Error::cl(cl::CL_PLATFORM_NOT_FOUND_KHR, message)
}

fn from_environment() -> Option<Selector> {
    let text = std::env::var_os("LUACL_DEVICE")?.to_string_lossy().trim().to_string();
    // A larger number is part of a name, as in "4090".
    Some(match text.parse() {
        Ok(position @ 0..100) => Selector::Position(position),
        _ => Selector::Text(text),
    })
}

/// Among usable devices GPUs come first, and among them those with memory of their own: an integrated GPU can
/// report more compute units than a faster card.
fn merit(device: &Device) -> (bool, u8, bool, u64) {
    let kind = match device.kind_name() {
        "gpu" => 2,
        "cpu" => 1,
        _ => 0,
    };
    let speed = device.number(cl::CL_DEVICE_MAX_COMPUTE_UNITS)
        * device.number(cl::CL_DEVICE_MAX_CLOCK_FREQUENCY).max(1);
    let discrete = device.number(cl::CL_DEVICE_HOST_UNIFIED_MEMORY) == 0;
    let usable = device.number(cl::CL_DEVICE_AVAILABLE) != 0 && device.outdated_version().is_none();
    (usable, kind, discrete, speed)
}
