//! The groups that a kernel has been tuned to, which launches use when they name none.

use super::Range;
use crate::cache::Key;
use crate::cache::tuned_groups::{self, Choice};
use crate::driver::device::Device;
use crate::driver::program::{Kernel, Limits};
use crate::error::Result;

/// A choice serves ranges whose size class is at most this far from its own.
const REACH: usize = 2;

impl Range {
    /// The power of two that is nearest below its count of work-items.
    fn class(&self) -> usize {
        self.size.iter().fold(1usize, |items, size| items.saturating_mul(*size)).max(1).ilog2() as usize
    }
}

impl Kernel {
    /// What the kernel's choices are stored under, unless nothing tells it from other kernels of its name.
    fn tuning_key(&self, device: &Device) -> Option<Key> {
        let program = &self.program;
        let code = program.source.as_deref().map(str::as_bytes).or(program.il.as_deref());
        let code = code.filter(|_| self.label.get().is_none())?;
        let properties = [cl::CL_DEVICE_NAME, cl::CL_DRIVER_VERSION, cl::CL_DEVICE_MAX_COMPUTE_UNITS]
            .map(|id| device.query(id).unwrap_or_default());
        let ours = [code, program.options.as_bytes(), self.signature.name.as_bytes()];
        Some(Key::new(ours.into_iter().chain(properties.iter().map(|property| &property[..]))))
    }

    /// Takes those of `choices` that the kernel can run.
    fn adopt_choices(&self, limits: &Limits, device: &Device, mut choices: Vec<Choice>) {
        choices.retain(|Choice { dimensions, group, .. }| {
            let mut range = Range { dimensions: *dimensions, group: *group, pad: true, ..Range::linear(1) };
            (1..=3).contains(dimensions) && range.fit_group(limits, device, false).is_ok()
        });
        limits.may_have_group.set(limits.required_group.is_some() || !choices.is_empty());
        limits.tuned.replace(Some(choices));
    }

    fn stored_choices(&self, device: &Device) -> Vec<Choice> {
        self.tuning_key(device).map(|key| tuned_groups::load(&key)).unwrap_or_default()
    }

    /// The group for `range`, if one of a like size has been tuned and its group fits.
    pub(super) fn choose_group(&self, range: &Range, limits: &Limits, device: &Device) -> Option<[usize; 3]> {
        if limits.tuned.borrow().is_none() {
            self.adopt_choices(limits, device, self.stored_choices(device));
        }
        let (choices, class) = (limits.tuned.borrow(), range.class());
        let divides = |group: [usize; 3]| range.size.iter().zip(group).all(|(size, group)| size % group == 0);
        let serves = |choice: &&Choice| {
            choice.dimensions == range.dimensions
                && choice.class.abs_diff(class) <= REACH
                && (range.pad || choice.group.is_none_or(divides))
        };
        choices.iter().flatten().filter(serves).min_by_key(|choice| choice.class.abs_diff(class))?.group
    }

    pub fn tuned_group(&self, range: &Range, device: &Device) -> Result<Option<[usize; 3]>> {
        Ok(self.choose_group(range, self.limits_on(device)?, device))
    }

    /// Makes `range`'s group the choice for ranges like it, now and in later runs.
    pub fn remember_group(&self, range: &Range, device: &Device) -> Result<()> {
        let (limits, key) = (self.limits_on(device)?, self.tuning_key(device));
        let new = Choice { dimensions: range.dimensions, class: range.class(), group: range.group };
        // Another process may have stored choices since these were loaded, or the folder may be read-only.
        let mut choices = vec![new];
        for choice in self.stored_choices(device).into_iter().chain(limits.tuned.take().unwrap_or_default()) {
            if !choices.iter().any(|own| (own.dimensions, own.class) == (choice.dimensions, choice.class)) {
                choices.push(choice);
            }
        }
        key.into_iter().for_each(|key| tuned_groups::store(&key, &choices));
        self.adopt_choices(limits, device, choices);
        Ok(())
    }

    /// Forgets the kernel's choices on all of its devices.
    pub fn forget_groups(&self) {
        for (limits, device) in self.limits.iter().zip(&self.program.devices) {
            if let Some(key) = self.tuning_key(device).filter(|key| !tuned_groups::load(key).is_empty()) {
                tuned_groups::store(&key, &[]);
            }
            self.adopt_choices(limits, device, Vec::new());
        }
    }
}
