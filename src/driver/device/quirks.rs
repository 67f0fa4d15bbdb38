//! The habits that luacl knows by who made a driver. Only `Device::is_remote` also goes by a name.
//!
//! No query reveals these habits. A probe for one would crash, hang, fail only now and then, or have to
//! time the device, and each work-around would slow or restrict other drivers.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quirk {
    /// Commands start without a flush, which takes 2 µs even on an idle queue.
    StartsUnflushed,
    /// `clWaitForEvents` spins a core. An event's status tells of a fault without it.
    SpinsInWaits,
    /// Choosing a work-group size takes an eighth of a launch's time.
    ChoosesGroupsSlowly,
    /// A large transfer of pageable memory holds its caller for most of the copy, even if it is asked not to
    /// block.
    BlocksOnPageableMemory,
    /// A copy between a 1D image array and another kind of memory reaches only the first layer.
    CopiesOneLayer,
    /// A copy of a box or of pixels crashes on a sub-buffer.
    CrashesOnSubBufferBoxes,
    /// Copies and fills of an `image1d_buffer` are refused, or crash.
    CrashesOnBufferImages,
    /// A link aborts unless each device has the same position in every program's list.
    LinksByPosition,
    /// Two devices that run one build at once abort, if one range is small and the other large.
    RacesOnSharedBuilds,
    /// Asking for a program's binary compiles every kernel in it, and holds up launches meanwhile.
    CompilesForBinaries,
    /// A fill that is asked for no event gives wrong data.
    FillsNeedEvents,
    /// Events' times count the ticks of Apple Silicon's 24 MHz clock, and not nanoseconds.
    TimesInTicks,
}

use Quirk::*;

/// How the platform's vendor starts, how the device's starts, and what they do.
const QUIRKS: &[(&str, &str, &[Quirk])] = &[
    (
        "NVIDIA",
        "",
        &[StartsUnflushed, SpinsInWaits, ChoosesGroupsSlowly, BlocksOnPageableMemory, CopiesOneLayer],
    ),
    (
        "The pocl project",
        "",
        &[
            CrashesOnSubBufferBoxes,
            CrashesOnBufferImages,
            LinksByPosition,
            RacesOnSharedBuilds,
            CompilesForBinaries,
        ],
    ),
    ("Apple", "Apple", &[FillsNeedEvents, TimesInTicks]),
    ("Apple", "", &[FillsNeedEvents]),
];

/// The quirks in the first row that matches.
pub fn lookup(platform_vendor: &str, device_vendor: &str) -> &'static [Quirk] {
    QUIRKS
        .iter()
        .find(|(platform, device, _)| {
            platform_vendor.starts_with(platform) && device_vendor.starts_with(device)
        })
        .map_or(&[], |(.., quirks)| quirks)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quirks_follow_the_driver_and_not_the_hardware() {
        assert!(lookup("NVIDIA Corporation", "NVIDIA Corporation").contains(&SpinsInWaits));
        assert!(!lookup("The pocl project", "NVIDIA Corporation").contains(&SpinsInWaits));
        assert_eq!(lookup("Mesa/X.org", "Apple"), []);
        assert_eq!(lookup("Apple", "AMD"), [FillsNeedEvents]);
        assert!(lookup("Apple", "Apple").contains(&TimesInTicks));
    }
}
