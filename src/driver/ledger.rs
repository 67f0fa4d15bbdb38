//! Counts the memory and handles that a garbage collector cannot see, and says when to run it.

use std::cell::Cell;

/// The least growth between two collections.
const MIN_GROWTH: usize = 128 << 20;

pub struct Ledger {
    handles: Cell<usize>,
    device: Cell<usize>,
    peak: Cell<usize>,
    /// Device bytes in pools, which count in no other figure.
    cached: Cell<usize>,
    /// Device bytes, host bytes and the drivers' own overhead.
    total: Cell<usize>,
    collect_at: Cell<usize>,
    /// The least `total` since the last collection, and the growth allowed above it.
    floor: Cell<usize>,
    growth: Cell<usize>,
    /// A share of the smallest device's memory, so that garbage never fills a device.
    max_growth: Cell<usize>,
}

impl Default for Ledger {
    fn default() -> Ledger {
        Ledger {
            handles: Cell::new(0),
            device: Cell::new(0),
            peak: Cell::new(0),
            cached: Cell::new(0),
            total: Cell::new(0),
            collect_at: Cell::new(MIN_GROWTH),
            floor: Cell::new(0),
            growth: Cell::new(MIN_GROWTH),
            max_growth: Cell::new(usize::MAX),
        }
    }
}

impl Ledger {
    #[inline]
    pub(super) fn add(&self, bytes: usize) {
        self.total.update(|total| total + bytes);
    }

    #[inline]
    pub(super) fn remove(&self, bytes: usize) {
        self.total.update(|total| total - bytes);
        if self.total.get() < self.floor.get() {
            self.rest_here();
        }
    }

    fn rest_here(&self) {
        self.floor.set(self.total.get());
        self.collect_at.set(self.total.get().saturating_add(self.growth.get()));
    }

    #[inline]
    pub(super) fn add_handle(&self, weight: usize) {
        self.handles.update(|count| count + 1);
        self.add(weight);
    }

    #[inline]
    pub(super) fn remove_handle(&self, weight: usize) {
        self.handles.update(|count| count - 1);
        self.remove(weight);
    }

    pub(super) fn add_device(&self, bytes: usize) {
        self.device.update(|live| live + bytes);
        self.note_peak();
        self.add(bytes);
    }

    pub(super) fn note_peak(&self) {
        self.peak.update(|peak| peak.max(self.device.get()));
    }

    pub(super) fn cache(&self, bytes: usize) {
        self.cached.update(|cached| cached + bytes);
        self.remove_device(bytes);
    }

    pub(super) fn uncache(&self, bytes: usize) {
        self.cached.update(|cached| cached - bytes);
        self.device.update(|live| live + bytes);
        self.add(bytes);
    }

    pub fn cached_bytes(&self) -> usize {
        self.cached.get()
    }

    pub(super) fn remove_device(&self, bytes: usize) {
        self.device.update(|live| live - bytes);
        self.remove(bytes);
    }

    pub(super) fn meet_device(&self, memory: usize) {
        self.max_growth.update(|most| most.min(memory / 8));
    }

    /// How many released bytes may await the end of unfinished commands.
    pub(super) fn overdraft_limit(&self) -> usize {
        self.max_growth.get().min(1 << 30)
    }

    /// Whether enough has been allocated since the last collection to call for another.
    #[inline]
    pub fn wants_collection(&self) -> bool {
        self.total.get() > self.collect_at.get()
    }

    /// Notes a collection that left `heap` bytes in the collector's own heap. A collection's cost
    /// grows with that heap, so the gap to the next one does too.
    pub fn collected(&self, heap: usize) {
        let by_use = self.total.get().min(self.max_growth.get());
        self.growth.set(by_use.max(heap.saturating_mul(2)).max(MIN_GROWTH));
        self.rest_here();
    }

    pub fn handles(&self) -> usize {
        self.handles.get()
    }

    pub fn device_bytes(&self) -> usize {
        self.device.get()
    }

    pub fn peak_bytes(&self) -> usize {
        self.peak.get()
    }

    pub fn reset_peak(&self) {
        self.peak.set(self.device.get());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn live_memory_costs_few_collections() {
        let ledger = Ledger::default();
        let mut collections = 0;
        for _ in 0..10_000 {
            ledger.add_device(1 << 20);
            if ledger.wants_collection() {
                ledger.collected(0);
                collections += 1;
            }
        }
        assert_eq!(collections, 7);
    }

    #[test]
    fn freed_memory_lowers_the_mark() {
        let ledger = Ledger::default();
        ledger.meet_device(1 << 30);
        ledger.add_device(900 << 20);
        ledger.collected(0);
        ledger.remove_device(900 << 20);
        ledger.add_device(MIN_GROWTH + 1);
        assert!(ledger.wants_collection());
        assert_eq!(ledger.peak_bytes(), 900 << 20);
    }
}
